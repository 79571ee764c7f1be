// Written by skillcue. `skillcue install --host opencode` replaces it, and `uninstall` removes it.
import { spawn } from "node:child_process";

const PROGRAM = "skillcue";
const TIMEOUT_MS = 5_000;

// The sessions that have the toolbox. A user's copy of this file and a project's share the set.
const started = (globalThis[Symbol.for("skillcue.started")] ??= new Set());

// Resolves to the hook's reply, or to an empty one if anything goes wrong.
function ask(event) {
  return new Promise((resolve, reject) => {
    const child = spawn(PROGRAM, ["hook", "--host", "opencode"], {
      stdio: ["pipe", "pipe", "ignore"],
      timeout: TIMEOUT_MS,
      windowsHide: true,
    });
    let reply = "";
    child.on("error", reject).on("close", () => resolve(reply));
    child.stdout.setEncoding("utf8").on("data", (text) => (reply += text));
    child.stdin.on("error", reject).end(JSON.stringify(event));
  })
    .then((reply) => JSON.parse(reply) ?? {})
    .catch(() => ({}));
}

export const Skillcue = async ({ client, directory }) => {
  const compacted = new Set();
  const runningCommand = new Set();
  // The first session may be an old one, with its history intact. Later ones are like Claude
  // Code's /clear: the host keeps the skills that it found when it started.
  let nextSource = "resume";

  async function contextFor(session, fields) {
    const reply = await ask({ session_id: session, cwd: directory, ...fields });
    if (reply.systemMessage) {
      const body = { message: reply.systemMessage, variant: "warning" };
      client?.tui?.showToast({ body }).catch(() => {});
    }
    return reply.hookSpecificOutput?.additionalContext;
  }

  // A subagent has a session of its own, and its task is not the user's request.
  async function isSubagent(id) {
    try {
      return Boolean((await client.session.get({ path: { id } })).data?.parentID);
    } catch {
      return false;
    }
  }

  async function answer(session, parts) {
    if (await isSubagent(session)) return "";
    const texts = [];
    if (!started.has(session)) {
      started.add(session);
      const source = compacted.delete(session) ? "compact" : nextSource;
      nextSource = "clear";
      const start = { hook_event_name: "SessionStart", source };
      texts.push(await contextFor(session, start));
    }
    // A command arrives as the text that it expands to, which is not the user's request.
    if (!runningCommand.delete(session)) {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      const prompt = typed.map((part) => part.text).join("\n");
      const submit = { hook_event_name: "UserPromptSubmit", prompt };
      texts.push(await contextFor(session, submit));
    }
    return texts.filter(Boolean).join("\n\n");
  }

  return {
    event: async ({ event }) => {
      if (event.type !== "session.compacted") return;
      compacted.add(event.properties.sessionID);
      started.delete(event.properties.sessionID);
    },
    "command.execute.before": async ({ sessionID }) => {
      runningCommand.add(sessionID);
    },
    // An error is the only answer that the host passes on, and it stops the call.
    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      if (!["bash", "edit", "write", "apply_patch"].includes(tool)) return;
      const call = { hook_event_name: "PreToolUse", tool_name: tool, tool_input: args };
      const reply = await ask({ session_id: sessionID, cwd: directory, ...call });
      const reason = reply.hookSpecificOutput?.permissionDecisionReason;
      if (reason) throw new Error(reason);
    },
    "tool.execute.after": async ({ tool, sessionID, args }) => {
      if (tool !== "skill") return;
      const use = { hook_event_name: "PostToolUse", tool_name: tool, tool_input: args };
      await contextFor(sessionID, use);
    },
    // A part of the message stays in the history, and leaves the cached system prompt as it is.
    "chat.message": async ({ sessionID }, { parts }) => {
      const last = parts.at(-1);
      const text = last && (await answer(sessionID, parts));
      if (!text) return;
      // Parts are ordered by id. A synthetic one is hidden from the user.
      const ids = { id: `${last.id}cue`, messageID: last.messageID, sessionID };
      parts.push({ ...ids, type: "text", text, synthetic: true });
    },
  };
};
