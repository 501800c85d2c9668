import smtplib
from email.utils import formataddr

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

from shisui.apps.branding.current import branding
from shisui.apps.notify.carriers.parcel import TIMEOUT_SECONDS, Parcel, SendError, excerpt
from shisui.apps.notify.models import Fault, Security


def mail(parcel: Parcel) -> None:
    setup = parcel.setup
    server = EmailBackend(
        host=setup.mail_host,
        port=setup.mail_port,
        username=setup.mail_user,
        password=setup.mail_password,
        use_tls=setup.mail_security == Security.STARTTLS,
        use_ssl=setup.mail_security == Security.TLS,
        timeout=TIMEOUT_SECONDS,
    )
    headers = {"Auto-Submitted": "auto-generated"}  # keeps out-of-office replies away
    title, address = parcel.deliveries[0].title, parcel.destination.address
    try:
        sender = formataddr((branding().site_name, setup.mail_sender))
        server.send_messages([EmailMessage(title, parcel.text, sender, [address], headers=headers)])
    except (OSError, UnicodeError) as error:  # smtplib's own errors are OSErrors too
        refused = isinstance(error, smtplib.SMTPException) and not isinstance(error, smtplib.SMTPServerDisconnected)
        detail = excerpt(str(error), setup.mail_password, shortest_secret=3)
        raise SendError(Fault.REFUSED if refused else Fault.UNREACHABLE, detail) from None
