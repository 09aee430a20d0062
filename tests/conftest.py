import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# Tests run side by side, and BLAS threads that wait for a core slow them all.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
