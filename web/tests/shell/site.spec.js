// What players see of the operator's settings and of moderation.

import { become, typeCode } from "../account/support.js";
import { test } from "../operator/support.js";
import { actorOf, hasPlayer, linkTo, loseAttempt, newActor } from "../results/support.js";
import { gather } from "../rooms/support.js";
import {
  cell,
  DESKTOP,
  expect,
  expectAccessible,
  heading,
  named,
  openLayout,
  PHONE,
  SIDEWAYS,
} from "../support.js";

const REFUSED = /status of (403|503)/;
const notice = (page) => page.locator("#site-notice");

test("a pause stops only new games, and an idle page does not ask about it", async ({ visitor, owner }) => {
  const page = await visitor(PHONE, REFUSED);
  await page.clock.install();
  let readings = 0;
  page.on("request", (request) => request.url().endsWith("/info") && readings++);
  const game = await openLayout(page, "*. ..");
  await page.clock.fastForward(600_000);
  await cell(page, 0, 1).click();
  await expect(cell(page, 0, 1)).toHaveAttribute("data-kind", "open");
  expect(readings).toBe(1);

  await owner.call("PATCH", "/operator/settings", { banner: "<b>Cup</b> at eight" });
  await page.goto("/#/");
  await expect(notice(page)).toHaveText("<b>Cup</b> at eight");
  await owner.call("PATCH", "/operator/settings", { paused: true });
  await linkTo(page, "Play: Tic-tac-toe").click();
  await expect(page.getByText("have paused new games")).toBeVisible();
  await expect(notice(page)).toContainText("New games are paused");
  await expectAccessible(page);
  await page.goto(`/#/classic/${game}`);
  await cell(page, 1, 0).click();
  await cell(page, 1, 1).click();
  await heading(page, "You won!").waitFor();
  expect(readings).toBe(3);
});

test("with sign-up closed a visitor may look, and a member gets in by a code or a link", async ({
  visitor,
  owner,
}) => {
  await owner.call("PATCH", "/operator/settings", { sign_up: "closed" });
  const codeOf = async (name) =>
    (await owner.call("POST", "/operator/sign-ins", { external_id: name, name })).code;
  const page = await visitor(SIDEWAYS, REFUSED);
  await page.goto("/");
  await expect(notice(page)).toContainText("This site is for members.");
  await linkTo(page, "Leaderboards").click();
  await page.getByRole("combobox").first().waitFor();
  await page.goto("/#/tictactoe");
  await heading(page, "This site is for members").waitFor();
  await expectAccessible(page);
  expect(await hasPlayer(page)).toBe(false);
  await typeCode(page, await codeOf("Ada"));
  await heading(page, "Your turn").waitFor();

  const member = await visitor();
  await member.goto(`/#/sign-in/${await codeOf("Grace")}?next=/daily`);
  await expect(member.getByText("Others will see you as Grace.")).toBeVisible();
  await expect(named(member, "Change name")).toBeHidden();
  await member.locator("#preferences").click();
  await expect(member.getByLabel("Name", { exact: true })).not.toBeEditable();
});

test("a ban that ends says when", async ({ visitor, server, owner }) => {
  const page = await become(await visitor({ ...DESKTOP, timezoneId: "Asia/Tokyo" }, REFUSED), "Ada");
  const { id } = await actorOf(server, page);
  const year = new Date().getUTCFullYear() + 1;
  await owner.call("PUT", `/operator/players/${id}/ban`, {
    reason: "Rude",
    until: `${year}-01-31T20:00:00Z`,
  });
  for (const path of ["leaderboard", "history"]) {
    await page.goto(`/#/${path}`);
    await expect(page.getByText(new RegExp(`The ban ends on Feb 1, ${year}, 5:00`))).toBeVisible();
  }
});

test("a replay and a name in a lobby are reported, and the room's maker removes that player", async ({
  visitor,
  server,
  owner,
}) => {
  const host = await become(await visitor(PHONE), "Ada");
  const guest = await become(await visitor(), "Rude");
  await loseAttempt(await newActor(server, "Cheat"), "daily");
  await host.goto("/#/daily");
  await linkTo(host, "Replay: Cheat").click();
  await named(host, "Report this replay").click();
  await expectAccessible(host);
  await named(host, "Send the report").click();
  await expect(host.getByRole("dialog")).toHaveCount(0);

  await gather("chase", host, guest);
  await named(host, "Report Rude").click();
  await named(host, "Send the report").click();
  await expect(host.getByRole("dialog")).toHaveCount(0);
  const { entries } = await owner.call("GET", "/operator/queue");
  const reports = entries.map(({ player, about, replay }) => [player.name, about, Boolean(replay)]);
  expect(reports.sort()).toEqual([
    ["Cheat", "cheating", true],
    ["Rude", "name", false],
  ]);

  await expect(named(guest, "Remove Ada")).toHaveCount(0);
  await named(host, "Remove Rude").click();
  await named(host, "Remove").click();
  await expect(guest.getByText("has removed you from it")).toBeVisible();
  await guest.reload();
  await expect(guest.getByText("has removed you from it")).toBeVisible();
});
