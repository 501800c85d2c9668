from tests.support.roles import ADMINISTRATORS, EVERYONE

PAGES = {
    "home": (EVERYONE,),
    "health": (EVERYONE,),
    "metrics": (EVERYONE,),
    "branding": (ADMINISTRATORS,),
    "logo": (EVERYONE,),
    "language": (EVERYONE,),
}
