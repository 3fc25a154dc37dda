"""Every code of a refusal or a notice. pyright holds both senders and readers to these."""

from typing import TYPE_CHECKING, Literal, TypeAlias

Sent: TypeAlias = Literal[
    "already_bet", "bad_bet", "bad_bots", "bad_chat", "bad_code", "bad_entrants", "bad_frame",
    "bad_limits", "bad_name", "bad_seats", "bad_setting", "banned", "cannot_afford",
    "database_failed", "illegal_action", "in_tournament", "missed_bet", "moderated", "muted",
    "name_taken", "needs_upgrade", "no_hints", "no_such_player", "no_such_round", "no_such_seat",
    "no_such_side_bet", "no_such_table", "no_such_tournament", "not_at_table", "not_broke",
    "not_host", "not_retired", "not_seated", "not_your_seat", "not_your_turn",
    "nothing_to_count", "nothing_to_drill", "paused",
    "registration_closed", "registration_code", "removed", "replaced", "resumed", "seat_free",
    "seat_next_round", "seat_taken", "server_fault", "shutdown", "sign_in_first", "sign_in_timeout",
    "signed_in", "signed_out", "slow_down", "stage_over", "stale_decision", "table_closed",
    "table_exists", "table_full", "table_stopped", "too_late", "too_many_accounts",
    "too_many_connections", "too_many_seats", "too_many_seeds", "too_many_tables", "unknown_bot",
    "unknown_strategy", "unknown_variant", "unseated", "while_away", "wrong_code", "wrong_version",
]  # fmt: skip
"""Those that a server sends."""

Local: TypeAlias = Literal[
    "backup_failed", "bad_action", "bad_amount", "bad_card", "bad_certificate", "bad_chart",
    "bad_command", "bad_date", "bad_file", "bad_hand", "bad_number", "bad_options", "bad_path",
    "bad_plot", "bad_progress", "bad_reply", "bad_request", "bad_round", "bad_rules", "bad_seed",
    "bad_sign_ins", "bad_time", "bad_url", "betting_closed", "bot_fault", "cannot_listen", "closed",
    "damaged_round", "database_in_use", "dealer_natural", "disk_too_small", "dropped",
    "empty_database", "file_exists", "hand_over", "house_bot", "in_round", "left", "missing_action",
    "needs_exact_model", "newer_database", "newer_progress", "no_cluster", "no_database",
    "no_rounds", "no_server", "no_sign_in", "no_such_run", "not_our_database", "not_simulated",
    "old_sqlite", "player_edge", "port_in_use", "removed_card", "removed_rank",
    "server_running", "shoe_too_small", "stale_log", "too_few_cards", "too_many_cards",
    "unknown_model", "unused_actions", "write_failed",
]  # fmt: skip

Code: TypeAlias = Sent | Local

if TYPE_CHECKING:
    WireCode: TypeAlias = Code
else:
    WireCode = str  # A message with a later release's code must still decode.
