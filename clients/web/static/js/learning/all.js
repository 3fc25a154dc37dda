// What page/load.js fetches.

import { showDrills } from "./drills.js";
import { showProgress } from "./progress.js";
import { showReview } from "./review.js";
import { chosen } from "./settings.js";
import { tabs } from "./tabs.js";

Object.assign(tabs, { Review: showReview, Drills: showDrills, Progress: showProgress });

export { attend, chooseChart } from "./aids.js";
export { showPractice } from "./practice.js";

/** It starts from the table's game, or else the one last played. */
export function showLearning() {
  chosen.variant = undefined;
  showReview();
}
