/** @import { App } from "../app.js" */
import { serverSolver } from "../solver.js";
import { confirmed } from "./modal.js";

/**
 * Gives the solver once the player has agreed to send their turns to the server, or else null.
 * @param {App} app
 */
export async function agreedSolver({ config, saves }) {
  if (!config.api) return null;
  if (!saves.settings().solver_agreed) {
    if (!(await confirmed("solver"))) return null;
    saves.changeSettings({ solver_agreed: true });
  }
  return serverSolver(config.api);
}
