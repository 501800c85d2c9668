import os
import signal
import time

from shisui.engine.processes import SPAWN


def test_ctrl_c_spares_a_child_that_is_still_starting():
    child = SPAWN.Process(target=time.sleep, args=[0])
    child.start()
    os.kill(child.pid, signal.SIGINT)
    child.join()
    assert child.exitcode == 0
    assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])
