"""The parts of `cli_client`."""
