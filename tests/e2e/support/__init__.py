"""What the end-to-end tests share."""

import pytest

pytest.register_assert_rewrite("support.cycle")
