"""Form fields for what people upload. Each judges a file by its content, and cleans to bytes for the database."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from shisui.engine.confinement import confined
from shisui.engine.errors import InputError

MAX_PHOTO_MEGABYTES = 15
MAX_PDF_MEGABYTES = 5
_PDF_START = b"%PDF-"


class PhotoField(forms.FileField):
    """Cleans to a small JPEG without EXIF, which may hold where the photo was taken; or to None if left empty."""

    accept = "image/jpeg,image/png,image/webp"
    longest_side = 1024
    most_bytes = 120_000

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"accept": self.accept}

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload = super().clean(data)
        return self.read(upload) if upload else None

    def read(self, upload: UploadedFile) -> bytes:
        from PIL import Image

        from shisui.engine.pictures import small_jpeg

        _check_size(upload, MAX_PHOTO_MEGABYTES)
        try:
            return confined(small_jpeg, upload.read(), self.longest_side, self.most_bytes)
        except (Image.DecompressionBombError, InputError) as error:
            raise forms.ValidationError(_("This picture has too many pixels. Send a smaller one.")) from error
        except (OSError, ValueError, SyntaxError) as error:
            raise forms.ValidationError(_("This is not a whole JPEG, PNG or WebP picture.")) from error


class DocumentField(PhotoField):
    """A PDF as it is, or a photo large enough for its small print to be read."""

    accept = f"{PhotoField.accept},application/pdf"
    longest_side = 2000
    most_bytes = 600_000

    def read(self, upload: UploadedFile) -> bytes:
        start = upload.read(len(_PDF_START))
        upload.seek(0)
        if not is_pdf(start):
            return super().read(upload)
        _check_size(upload, MAX_PDF_MEGABYTES)
        content: bytes = upload.read()
        if b"%%EOF" not in content[-2048:]:
            raise forms.ValidationError(_("This PDF is cut short. Save it again."))
        return content


def is_pdf(content: bytes) -> bool:
    return content.startswith(_PDF_START)


def _check_size(upload: UploadedFile, megabytes: int) -> None:
    if (upload.size or 0) > megabytes * 1024 * 1024:
        raise forms.ValidationError(_("This file is larger than %(most)d MB.") % {"most": megabytes})
