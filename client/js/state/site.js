import { DEFAULT_SERIES } from "../rules/seeds.js";

/** The host's choices that many modules need. They are set once, before the first game opens. */
export const site = { title: "Code Breaker", series: DEFAULT_SERIES };
