import { expect, test } from "vitest";
import { child, refusal, Scene } from "../testing/given";
import { ROOT } from "../testing/world";

test("a delegate has what its delegator's successors have between them, at any depth", () => {
  const scene = new Scene();
  scene.delegate(ROOT, "d0");
  for (let n = 1; n <= 30; n++) scene.delegate(`d${n - 1}`, `d${n}`);
  scene.fork("d30", "x", "y");
  scene.fork(ROOT, "a", "b");
  scene.send("a", "authority.narrow", { scopes: ["pay.refund"] });
  scene.send("b", "authority.narrow", { scopes: ["mail.send"] });
  expect(scene.manifest("x").authority.scopes.sort()).toEqual(["mail.send", "pay.refund"]);

  scene.send("a", "authority.revoke", { reason: "misused" });
  expect(refusal(() => scene.begin("x", "1"))).toBe("scope-missing");
  scene.send("b", "authority.revoke", { reason: "misused" });
  expect(refusal(() => scene.begin("x", "1"))).toBe("authority-inactive");
});

test("a revoked agent gains nothing by forking, or by retiring from above its delegate", () => {
  const scene = new Scene();
  scene.delegate(ROOT, "middle");
  scene.delegate("middle", "leaf");
  scene.send("middle", "authority.revoke", { reason: "misused" });
  scene.commit({ type: "fork", parent: "middle", children: [child("x"), child("y")] }, scene.agent("middle"));
  expect(scene.manifest("x").authority).toMatchObject({ status: "revoked", scopes: [] });

  for (const id of ["x", "y"]) scene.send(id, "retire", { reason: "gone" }, scene.agent(id));
  expect(scene.manifest("leaf").authority).toMatchObject({ status: "revoked", delegators: [ROOT] });
  scene.send("leaf", "authority.grant", { scopes: ["*"], reason: "cleared" });
  expect(scene.manifest("leaf").authority).toMatchObject({ status: "active", scopes: ["pay.*", "mail.send"] });
});

test("a delegate that absorbs its delegator keeps the bounds that it had", () => {
  const scene = new Scene();
  scene.delegate(ROOT, "middle");
  scene.delegate("middle", "leaf");
  scene.send(ROOT, "authority.narrow", { scopes: ["mail.send"] });
  scene.merge([ROOT, "leaf"], "m", { authority: { select: "leaf" } });

  expect(scene.manifest("m")).toMatchObject({
    principal: "leaf",
    authority: { scopes: ["mail.send"], delegators: [] },
  });
  expect(scene.manifest("middle").authority.delegators).toEqual(["leaf"]);
});

test("a retiring delegate's duties are shared among its delegator's successors", () => {
  const scene = new Scene();
  scene.delegate(ROOT, "helper");
  scene.promise("helper", "follow-up");
  scene.fork(ROOT, "a", "b");
  scene.send("helper", "retire", { reason: "done" }, scene.agent("helper"));

  expect(scene.debtors("follow-up")).toEqual(["a", "b"]);
  expect(refusal(() => scene.send("a", "retire", { reason: "leave it to b" }, scene.agent("a")))).toBe(
    "commitment-orphaned",
  );
});

test("an agent may issue a child's credential only if it asked for that child, within an active grant", () => {
  const scene = new Scene();
  const issue = (on: string, by: string, credentialUsed = false) =>
    refusal(() =>
      scene.act(
        { caller: scene.agent(by), on, command: { type: "credential.issue" } },
        { ...scene.context(scene.agent(by)), credentialUsed },
      ),
    );
  scene.commit({ type: "delegate", parent: ROOT, child: child("own") }, scene.agent(ROOT));
  scene.delegate(ROOT, "operators");
  expect(issue("own", ROOT)).toBe("not refused");
  expect([issue("own", ROOT, true), issue("operators", ROOT)]).toEqual(["forbidden", "forbidden"]);

  scene.send(ROOT, "authority.revoke", { reason: "misused" });
  scene.commit({ type: "reset", parent: ROOT, child: child("restored") }, scene.agent(ROOT));
  expect([issue("own", ROOT), issue("restored", ROOT)]).toEqual(["forbidden", "forbidden"]);
});

test("a reused credential of an ended branch shows what its live successors owe", () => {
  const scene = new Scene();
  scene.fork(ROOT, "a", "b");
  scene.fork("a", "c", "d");
  scene.delegate("c", "helper");
  for (const id of ["b", "d", "helper"]) scene.promise(id, `by-${id}`);
  const plan = scene.commit(
    { type: "activate", child: child("clean"), sponsor: "nobody", scopes: ["*"] },
    scene.agent(ROOT),
  );

  expect(plan.children).toMatchObject([
    { status: "passive", authority: { status: "none" }, commitments: [{ id: "by-b" }, { id: "by-d" }] },
  ]);
  expect(scene.alerts).toEqual(["credential-reused"]);
});

test("a delegate that absorbs its delegator still answers to the one above", () => {
  const scene = new Scene();
  scene.fork(ROOT, "top", "stranger");
  scene.delegate("top", "absorbed");
  scene.delegate("absorbed", "between");
  scene.delegate("between", "low");
  scene.merge(["absorbed", "low", "stranger"], "m", { authority: { select: "low" } });
  expect(scene.manifest("m").authority.delegators).toEqual(["top"]);

  scene.send("top", "authority.revoke", { reason: "misused" });
  expect(refusal(() => scene.begin("m", "1"))).toBe("authority-inactive");
});

test("a reused credential shows what an heir owes, even one that is another heir's delegate", () => {
  const scene = new Scene();
  scene.fork(ROOT, "a", "b");
  scene.delegate("a", "helper");
  scene.promise("b", "by-b");
  scene.merge(["helper", "b"], "m", { authority: { select: "helper" } });
  const activation = { type: "activate", child: child("clean"), sponsor: "nobody", scopes: ["*"] };
  expect(scene.commit(activation, scene.agent(ROOT)).children[0].commitments).toMatchObject([{ id: "by-b" }]);
});

test("heirs are found however many forks and merges lie between", () => {
  const scene = new Scene();
  let head = ROOT;
  for (let n = 0; n < 40; n++) {
    scene.fork(head, `a${n}`, `b${n}`);
    scene.merge([`a${n}`, `b${n}`], (head = `m${n}`));
  }
  scene.promise(head, "late");
  const activation = { type: "activate", child: child("clean"), sponsor: "nobody", scopes: ["*"] };
  expect(scene.commit(activation, scene.agent(ROOT)).children[0].commitments).toMatchObject([{ id: "late" }]);
});

test("a merge neither revives nor widens a delegate, and names those that it changes", () => {
  const scene = new Scene();
  scene.fork(ROOT, "p", "q", "r");
  scene.delegate("p", "revoked");
  scene.delegate("q", "narrowed");
  scene.delegate("r", "untouched");
  scene.send("p", "authority.revoke", { reason: "incident" });
  scene.send("q", "authority.narrow", { scopes: ["mail.send"] });
  const merge = { type: "merge", parents: ["p", "q", "r"], child: child("m"), authority: { select: "r" } } as const;
  const { plan } = scene.request({ ...merge, parents: [...merge.parents] });

  expect(scene.manifest("revoked").authority.status).toBe("revoked");
  expect(scene.manifest("narrowed").authority).toMatchObject({ status: "active", scopes: ["mail.send"] });
  expect(scene.manifest("untouched").authority.scopes).toEqual(["pay.*", "mail.send"]);
  expect(plan?.controls.filter((control) => control.startsWith("The delegate"))).toEqual([
    "The delegate 'revoked' keeps only the authority that it had.",
    "The delegate 'narrowed' keeps only the authority that it had.",
  ]);
});

test("an agent's right to issue its child's credential does not come back with a new grant", () => {
  const scene = new Scene();
  scene.commit({ type: "delegate", parent: ROOT, child: child("helper") }, scene.agent(ROOT));
  scene.fork(ROOT, "a", "b");
  const claim = () => scene.send("helper", "credential.issue", {}, scene.agent(ROOT));
  scene.send("a", "authority.grant", { scopes: ["*"], reason: "more work" });
  expect(claim).not.toThrow();

  scene.send("b", "authority.revoke", { reason: "the credential leaked" });
  expect(refusal(claim)).toBe("forbidden");
  scene.send("b", "authority.grant", { scopes: ["*"], reason: "cleaned up" });
  expect(refusal(claim)).toBe("forbidden");
});

test("a merge does not save a delegate's scope from the expiry that was coming", () => {
  const scene = new Scene();
  const expiresAt = new Date(scene.time + 86_400_000).toISOString();
  scene.fork(ROOT, "x", "q");
  scene.delegate("x", "helper");
  scene.fork("x", "p", "r");
  scene.send("p", "authority.grant", { scopes: ["pay.*", "mail.send"], expiresAt, reason: "for a day" });
  scene.send("r", "authority.narrow", { scopes: ["mail.send"] });
  scene.merge(["p", "q"], "m", { authority: { select: "q" } });
  expect(scene.manifest("helper").authority).toMatchObject({ status: "active", expiresAt });
});

test("a delegate whose own replicas are suspended keeps its grant through a merge above it", () => {
  const scene = new Scene();
  scene.fork(ROOT, "p", "q");
  scene.delegate("p", "helper");
  scene.send("p", "authority.narrow", { scopes: ["pay.*"] });
  scene.commit({ type: "copy", mode: "replica", sequencer: "raft", parent: "helper", child: child("twin") });
  expect(refusal(() => scene.begin("twin", "1"))).toBe("independent-authors");
  scene.merge(["p", "q"], "m", { authority: { select: "q" } });
  expect(scene.manifest("helper").authority).toMatchObject({ status: "suspended", scopes: ["pay.*"] });
});
