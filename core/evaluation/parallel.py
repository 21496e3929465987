"""Where joblib runs long work: on this machine's cores, or on the laboratory's Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.errors import InputError

CONNECT_SECONDS = 5


@contextmanager
def workers(scheduler: str | None = None) -> Iterator[None]:
    """Send every `joblib.Parallel()` inside, scikit-learn's included, to the chosen workers.

    Local workers are threads: they start at once, share the arrays and leave no copy of the
    evidence in a temporary folder.
    """
    from joblib import parallel_config

    if scheduler is None:
        with parallel_config(backend="threading", n_jobs=-1):
            yield
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError(
            'A scheduler needs the cluster extra: pip install ".[cluster]".'
        ) from error
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {scheduler}: {error}") from error
    with client:
        if not client.nthreads():
            raise InputError(f"The Dask scheduler at {scheduler} has no workers.")
        with parallel_config(backend="dask", n_jobs=-1):
            yield
