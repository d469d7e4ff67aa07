"""scripts/wine installs this for every Python there.

Asked for another process's processor time, Wine 8 gives the caller's. Its threads' times are right.
"""

import sys

if "pytest" in sys.orig_argv or "gridwalk" in sys.orig_argv:
    import psutil

    def _times_of_threads(process):
        threads = process.threads()
        return sum(each.user_time for each in threads), sum(each.system_time for each in threads)

    psutil.Process.cpu_times = _times_of_threads
