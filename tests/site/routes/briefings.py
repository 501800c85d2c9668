from shisui.apps.briefings.making import make
from shisui.apps.briefings.periods import Period
from tests.support.roles import EDITORS, SUPERVISORS

READERS = EDITORS | SUPERVISORS

PAGES = {
    "briefings": (READERS,),
    "briefing-schedule": (READERS,),
    "briefing": (READERS, "briefing"),
    "briefing-word": (READERS, "briefing"),
}


def arguments():
    return {"briefing": make(Period.now("week")).pk}
