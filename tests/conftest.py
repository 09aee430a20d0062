import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# Tests run side by side, and the oracles' BLAS threads would slow them all.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
