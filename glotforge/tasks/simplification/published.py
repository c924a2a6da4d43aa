"""Published SARI, to stand beside ours."""

FINE_TUNED = "fine-tuned mT5"
# MultiSim's (Ryan, Naous and Xu 2023), by corpus and system.
SARI = {
    ("asset", "identity"): 20.73,
    ("asset", "truncation"): 29.66,
    ("asset", FINE_TUNED): 42.77,
    ("rsse", "identity"): 10.91,
    ("slots", "identity"): 5.93,
    ("slots", "truncation"): 19.03,
}
