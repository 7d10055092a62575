import {
  matchOutcome,
  showByWarning,
  whoIsAwaited,
  whyItEnded,
} from "../../public/js/matches/match-words.js";
import { become } from "../account/support.js";
import { lastPart, linkTo } from "../results/support.js";
import { giveUp } from "../rooms/support.js";
import { countdown, expect, expectAccessible, heading, named, PHONE, SIDEWAYS, test } from "../support.js";

test("a best of three keeps a friend's seat, is watched by a stranger, and ends with no rematch", async ({
  visitor,
}) => {
  const ada = await become(await visitor(PHONE), "Ada");
  const grace = await become(await visitor(SIDEWAYS), "Grace");
  const stranger = await visitor();
  await linkTo(grace, "Your profile").click();
  await grace.waitForURL(/profile\/p_/);
  await linkTo(ada, "Matches").click();
  await ada.getByLabel("A friend's profile link").fill(grace.url());
  await named(ada, "Add").click();
  await expect(ada.getByRole("checkbox", { name: "Grace" })).toBeChecked();
  await ada.getByLabel("Come by").fill(new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 16));
  await expectAccessible(ada);
  await named(ada, "Make the match").click();
  await heading(ada, "Match: Best of 3").waitFor();
  await expect(ada.locator(".status")).toHaveText(/^Waiting for Grace\. Whoever is not here on .* loses\.$/);
  await expectAccessible(ada);
  await stranger.goto(ada.url());
  await expect(stranger.locator(".status")).toContainText("You are watching. Waiting for Grace.");

  await grace.goto("/#/");
  await grace.getByRole("link", { name: /^Race match/ }).click();
  await Promise.all([ada, grace].map(countdown));
  expect(lastPart(grace)).toBe(lastPart(ada));
  await expect(ada.getByTitle("Score of the match")).toContainText("0–0");
  await giveUp(grace);
  await heading(ada, "You won the match!").waitFor();
  await expect(ada.locator(".match-score")).toHaveText("Best of 3: Ada 1, Grace 0");
  await expect(ada.locator(".next .button")).toHaveText(["Your matches"]);
  await heading(stranger, "Ada won the match").waitFor();
  await linkTo(grace, "Matches").click();
  await expect(grace.locator(".matches li")).toHaveText([
    /^Race against AdaBest of 3 · 0–1 · Ada won the match/,
  ]);
});

test("a match says who is awaited, and why it ended early", () => {
  const players = [
    { id: "a", name: "Ada", wins: 0, came: true },
    { id: "g", name: "Grace", wins: 0, came: false },
  ];
  const match = { first_to: 2, winner: "a", players };
  expect(whoIsAwaited(match, [{ player: "g", connected: true }])).toBe("Waiting for Ada.");
  expect(showByWarning(100_000, 10_000)).toBe("Whoever is not here in 1:30 loses.");
  expect(whyItEnded(match)).toBe("Grace did not come.");
  expect(matchOutcome({ ...match, winner: null }, "a")).toBe("The match is over, with no winner");
});
