// What page/load.js fetches.

export { offerLastingLink, showLastingLink } from "./account.js";
export { showShoes } from "./fairness.js";
export { showHistory } from "./history.js";
export { showLeaderboard } from "./leaderboard.js";
export { showMenu } from "./menu.js";
export { showJoinByCode, showNewTable } from "./new-table.js";
export { showBasics, showRules } from "./rules.js";
export { showInvite } from "./share.js";
