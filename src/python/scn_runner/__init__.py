"""The Python side of the wheel that holds the `scn` binary."""
