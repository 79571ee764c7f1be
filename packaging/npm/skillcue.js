#!/usr/bin/env node
// The `skillcue` command of the npm package. It runs the executable from the one optional
// dependency that npm has installed for this system. The hooks do not come through here:
// `skillcue install` points them at a copy of that executable.
"use strict";

const { spawnSync } = require("node:child_process");

const SYSTEM = `${process.platform}-${process.arch}`;
const PACKAGE = `@skillcue/${SYSTEM}`;
const args = process.argv.slice(2);

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`skillcue: ${message}`);
  // A hook must not fail, whatever is wrong.
  process.exit(args[0] === "hook" ? 0 : 1);
}

/** @returns {string} */
function executable() {
  try {
    return require.resolve(`${PACKAGE}/skillcue${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    return fail(
      `the package ${PACKAGE} is not installed. Install skillcue again without --omit=optional. ` +
        `If there is no such package for ${SYSTEM}, build skillcue with cargo.`,
    );
  }
}

const { error, signal, status } = spawnSync(executable(), args, { stdio: "inherit" });
if (error) fail(error.message);
if (signal) process.kill(process.pid, signal);
process.exit(status ?? 1);
