import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzzing } from "../../importers/testing/mutations";
import { excerpt } from "./excerpt";

// Put together here, so that no scanner takes this file for a leak.
const BODY = "Zq7".repeat(12);

test.each([
  [`use sk-ant-api03-${BODY} now`, "use [masked] now"],
  [`sk_live_${BODY} ghp_${BODY} xoxb-${BODY} AIza${BODY}`, "[masked] [masked] [masked] [masked]"],
  [`AKIA${"Q7".repeat(8)} stemma_agent_${"ab".repeat(32)}`, "[masked] [masked]"],
  [`eyJ${BODY}.${BODY}.${BODY}`, "[masked]"],
  [`-----BEGIN RSA PRIVATE KEY-----\n${BODY.repeat(50)}`, "[masked]…"],
  [`export DB_PASSWORD=hunter22 && run`, "export DB_PASSWORD=[masked] && run"],
  [`{"api_key": "two words"}`, `{"api_key": [masked]}`],
  [`login --token ${BODY} --verbose`, "login --token [masked] --verbose"],
  [`curl -H "Authorization: Bearer ${BODY}"`, `curl -H "Authorization: Bearer [masked]"`],
  ["psql postgres://app:p@ss@db/shop", "psql postgres://app:[masked]@db/shop"],
  ["curl -u app:hunter22 localhost", "curl -u app:[masked] localhost"],
  [`GET /file?sig=${BODY}&v=1`, "GET /file?sig=[masked]&v=1"],
])("masks %s", (text, masked) => {
  expect(excerpt(text)).toBe(masked);
});

test.each([
  "git show 04fc433ab04fc433ab04fc433ab04fc433ab04fc4",
  "Count the tokens in task-list.md",
  "open http://localhost:3000/a@b",
])("leaves %s alone", (text) => expect(excerpt(text)).toBe(text));

test("masks a secret that straddles the cut", () => {
  expect(excerpt(`${"a ".repeat(145)}ghp_${BODY} and more`)).not.toContain("ghp_");
});

test("is short, on one line and fit to store", () => {
  const property = fc.property(fc.string({ unit: "binary", maxLength: 60 }), (text) => {
    const short = excerpt(`${text}\ud83d${text}`, 40);
    expect([short.length <= 40, short.isWellFormed(), /[\0\n\u2028]/.test(short)]).toEqual([true, true, false]);
  });
  fc.assert(property, fuzzing(300));
});
