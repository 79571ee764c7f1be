// Written by skillcue. This mod asks the executable what the model should get in place of Claude
// Code's listings of skills and agents, and what the status line should say. It decides nothing
// itself, and on any failure the host's own text stays.

// `skillcue install` puts the executable here. The plugin's is linked in its data folder.
const PROGRAM = "";
// An answer takes milliseconds.
const TIMEOUT_MS = 2000;

// The latest prompt, and each subagent's task by its id.
let prompt = "";
const tasks = new Map();
let status = "";

/**
 * Sends one event to `skillcue hook`.
 * @param {any} $
 * @param {Record<string, string | undefined>} event
 * @returns {Promise<{text?: string, context?: string}>}
 */
async function ask($, event) {
  try {
    const [session_id, cwd] = await Promise.all([$.session.id(), $.session.root()]);
    const program = PROGRAM || `${(await $.process.hookEnv()).CLAUDE_PLUGIN_DATA}/skillcue`;
    const { stdout } = await $.process.run([program, "hook"], {
      stdin: JSON.stringify({ ...event, session_id, cwd }),
      // A host that was started by another inherits that one's values.
      env: { CLAUDE_PROJECT_DIR: cwd, CLAUDE_PLUGIN_DATA: "" },
      timeoutMs: TIMEOUT_MS,
    });
    return JSON.parse(stdout) ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {any} $
 * @param {{text: string, agentId?: string}} e
 * @param {{text: string | null}} given What the host, and any mod below this one, made of it.
 * @param {string} listing
 */
async function curate($, e, given, listing) {
  // Another mod has had its say. It may be a second copy of this one.
  if (given.text !== e.text) return given;
  const { text, context } = await ask($, {
    hook_event_name: "Listing",
    listing,
    text: e.text,
    prompt: e.agentId ? tasks.get(e.agentId) : prompt,
    agent_id: e.agentId,
  });
  if (typeof text === "string") return { ...given, text };
  return typeof context === "string" ? { ...given, text: `${e.text}\n\n${context}` } : given;
}

/** @param {any} $ */
async function updateStatus($) {
  const { text = "" } = await ask($, { hook_event_name: "Status" });
  if (text === status) return;
  status = text;
  $.ui.invalidate("ui.render");
}

/** @param {any} on */
export const register = (on) => {
  on("prompt.submit", async ($, e, next) => {
    if (!e.isMeta) prompt = e.text;
    const entered = await next(e);
    await updateStatus($);
    return entered;
  }).catch(($, e, next) => next(e));

  on("classic.SessionStart", async ($, e, next) => {
    const started = await next(e);
    if (status) await updateStatus($);
    return started;
  }).catch(($, e, next) => next(e));

  // `$.ui.status` would draw the line as a warning. This is a dim row under the user's own.
  on("ui.render", { component: "StatusLine" }, ($, e, next) => {
    const rows = e.props.text ? e.props.text.split("\n") : [];
    if (!status || rows.includes(status)) return next(e);
    return next({ ...e, props: { ...e.props, text: [...rows, status].join("\n") } });
  }).catch(($, e, next) => next(e));

  on("agent.spawn", async ($, e, next) => {
    const spawned = await next(e);
    tasks.set(spawned.agentId, e.prompt);
    return spawned;
  }).catch(($, e, next) => next(e));

  on("prompt.attachment", { type: "skill_listing" }, async ($, e, next) =>
    curate($, e, await next(e), "skills"),
  ).catch(($, e, next) => next(e));

  on("prompt.attachment", { type: "agent_listing_delta" }, async ($, e, next) =>
    curate($, e, await next(e), "agents"),
  ).catch(($, e, next) => next(e));
};
