from importlib.util import find_spec

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=30, deadline=None, database=None)
settings.load_profile("seeded")

# requirements.txt leaves XGBoost out where it has no wheel, or needs a system OpenMP library.
collect_ignore_glob = [] if find_spec("xgboost") else ["*xgboost*"]
