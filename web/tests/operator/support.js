// A server that takes keys, for any test that needs an operator.

import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { BINARY, test as base, expect, serve } from "../support.js";

/** Runs `minefield admin` on the server's data, and gives the last line that it prints. */
export async function admin(server, ...words) {
  const options = { env: { AWS_EC2_METADATA_DISABLED: "true" } };
  const { stdout } = await promisify(execFile)(BINARY, ["admin", ...words, "--data", server.data], options);
  return stdout.trim().split("\n").at(-1);
}

/** Makes a key that is named after its role. `call` uses it on the API, and fails the test on a refusal. */
export async function newOperator(server, role) {
  const key = await admin(server, "key", "create", role, "--role", role);
  async function call(method, path, body) {
    const headers = { Authorization: `Bearer ${key}` };
    const response = await fetch(server.url + path, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    expect(response.ok, text).toBe(true);
    return text && JSON.parse(text);
  }
  return { key, call };
}

export const test = base.extend({
  // `admin` cannot reach a database that is in memory.
  server: async ({ settings }, use) => {
    const data = await mkdtemp(join(tmpdir(), "minefield-"));
    const server = await serve({ data, settings });
    await use(server);
    await server.stop();
    await rm(data, { recursive: true });
  },

  owner: async ({ server }, use) => use(await newOperator(server, "owner")),
});
