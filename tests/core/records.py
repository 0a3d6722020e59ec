"""Results as their JSON reads back, with None for what is undefined."""

import json

from linreg_core.reports.records import fit_record, to_json
from linreg_core.reports.summary import Summary


def as_json(value):
    return json.loads(to_json(value))


def json_of_fit(fit):
    return as_json(fit_record(Summary.of(fit, 0.95)))
