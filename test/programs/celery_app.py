"""A Celery app for the tests. Run as a script, it sends the tasks that its argument lists."""

import json
import os
import sys
import time

from celery import Celery

app = Celery("tests")
app.conf.update(json.loads(os.environ["TEST_SETTINGS"]))
folder = os.environ["TEST_FOLDER"]


@app.task(name="hold", bind=True)
def hold(self, label, _not_json):
    """Leaves a file that names its worker, and runs until the test makes another."""
    with open(f"{folder}/{label}.running", "w") as file:
        file.write(self.request.hostname)
    while not os.path.exists(f"{folder}/{label}.finish"):
        time.sleep(0.05)
    os.remove(f"{folder}/{label}.running")


if __name__ == "__main__":
    for task in json.loads(sys.argv[1]):
        hold.apply_async([task.pop("label"), float("nan")], **task)
