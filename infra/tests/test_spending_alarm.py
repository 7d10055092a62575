"""The alarm's expression, as it stands in the template, against the usage counted in bench/."""

import re
from dataclasses import replace

import pytest
from conftest import read_template

from bench.cost.costliest_requests import CostliestRequests
from bench.cost.spending_limit import MOST_DOLLARS_A_MONTH, Alarm, SpendingLimit
from bench.cost.template import read_throttles
from bench.cost.typical_bill import TypicalBill

THROTTLES = read_throttles()


def test_it_is_within_what_an_alarm_may_be_and_uses_each_of_its_metrics():
    properties = read_template()["Resources"]["SpendingAlarm"]["Properties"]
    percent, *metrics = properties["Metrics"]
    assert len(metrics) <= 10
    assert percent["ReturnData"] and not any(metric["ReturnData"] for metric in metrics)
    # An alarm that looks further back is evaluated only once an hour.
    periods = {metric["MetricStat"]["Period"] for metric in metrics}
    assert (periods, properties["EvaluationPeriods"]) == ({24 * 3600}, 1)
    used = re.findall(r"FILL\((\w+), 0\)", Alarm().expression)
    assert sorted(used) == sorted(metric["Id"] for metric in metrics)


def test_typical_play_is_counted_at_about_its_price():
    least, most = Alarm().share_of_typical_bill(TypicalBill(THROTTLES))
    assert 0.9 < least < most < 1.45


@pytest.mark.parametrize("solver_memory", [256, 1769, 3008])
def test_no_request_costs_much_more_than_is_counted(solver_memory):
    alarm = Alarm()
    alarm.defaults["SolverMemory"] = str(solver_memory)
    routes = [
        replace(route, memory_mb=solver_memory) if route.is_solver else route
        for route in THROTTLES.routes
    ]
    assert SpendingLimit(alarm, CostliestRequests(routes)).undercount < 1.1


@pytest.mark.parametrize("metric", ["request_bytes", "messages", "connections", "request_ms"])
def test_a_metric_that_is_left_out_shows_as_an_undercount(metric):
    alarm = Alarm()
    alarm.expression = alarm.expression.replace(f"FILL({metric}, 0)", "0")
    assert SpendingLimit(alarm, CostliestRequests(THROTTLES.routes)).undercount > 2


def test_the_default_stacks_worst_month_is_under_the_ceiling():
    alarm = Alarm()
    assert alarm.defaults["DailyLimit"] == "auto"
    month = SpendingLimit(alarm, CostliestRequests(THROTTLES.routes)).month(
        alarm.defaults["Capacity"]
    )
    assert month.total < MOST_DOLLARS_A_MONTH
