/** @import { App } from "../app.js" */
import { serverSolver } from "../solver.js";
import { confirmed } from "./modal.js";

/** Asks before the first turn ever leaves the device. Null if the answer is no. @param {App} app */
export async function agreedSolver({ config, saves }) {
  if (!config.api) return null;
  if (!saves.settings().solver_agreed) {
    if (!(await confirmed("solver"))) return null;
    saves.changeSettings({ solver_agreed: true });
  }
  return serverSolver(config.api);
}
