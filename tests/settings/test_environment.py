import re
from dataclasses import fields
from pathlib import Path

import pytest

from proofchart.errors import Reason
from proofchart.settings.environment import Settings
from proofchart.settings.limits import Limits
from tests.support.office import refused


def test_settings_and_limits_come_from_the_environment():
    settings = Settings.from_environment(
        {
            "PROOFCHART_MAX_ELEMENTS": " 30 ",
            "PROOFCHART_OPEN_ENGINE": "TRUE",
            "PROOFCHART_RECONCILE_SECONDS": "",
            "MAX_GAPS": "1",
        }
    )
    assert settings == Settings(open_engine=True, limits=Limits(max_elements=30))


@pytest.mark.parametrize(
    ("name", "value"),
    [("PROOFCHART_MAX_ELEMENTS", "many"), ("PROOFCHART_RECONCILE_SECONDS", "-1")],
)
def test_a_bad_value_is_refused_by_its_name(name, value):
    with refused(Reason.INVALID_FIELD, f"{name}: '{value}'"):
        Settings.from_environment({name: value})


def test_secrets_stay_out_of_a_printed_setting():
    assert "hunter" not in repr(Settings(service_key="hunter", redis_url="redis://:hunter@host"))


def test_every_setting_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs/running.md").read_text("utf-8")
    names = {field.name.upper() for field in (*fields(Settings), *fields(Limits))} - {"LIMITS"}
    assert names <= set(re.findall(r"PROOFCHART_(\w+)", manual))
