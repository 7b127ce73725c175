"""What `-p` names. pytest loads such a module its own way, so the hooks live apart. PYTEST_DONT_REWRITE"""

from callweave_pytest.plugin import *  # noqa: F403
