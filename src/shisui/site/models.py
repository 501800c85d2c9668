"""What the processes of one installation agree on. None of it is copied to another database."""

from django.db import models


class Heartbeat(models.Model):
    id = models.UUIDField(primary_key=True)
    machine = models.CharField(max_length=255)
    pid = models.PositiveIntegerField()
    started_at = models.DateTimeField()
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.machine} (process {self.pid})"


class ScheduledJob(models.Model):
    name = models.CharField(max_length=200, primary_key=True)
    done_up_to = models.DateTimeField()  # a whole minute
    holder = models.UUIDField(null=True)  # the worker's heartbeat is the lease

    def __str__(self) -> str:
        return self.name


class Pairing(models.Model):
    """On PostgreSQL, one row, whose id is also in the data folder that belongs to this database."""

    id = models.UUIDField(primary_key=True)

    def __str__(self) -> str:
        return str(self.id)
