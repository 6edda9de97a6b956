let made = 0;

/** Builds a lineage through the API. An incarnation's id is its name after a prefix that no other lineage has. */
export async function desk(api, activation = {}, prefix = `t${process.pid}-${++made}-`) {
  const id = (name) => prefix + name;
  const child = (name) => ({ id: id(name), name });
  const operate = (request) => api.post("/operations", request);
  const scopes = ["mail.send", "payments.refund"];
  await operate({ type: "activate", child: child("root"), sponsor: "Support", scopes, ...activation });

  return {
    id,
    path: `/lineages/${id("root")}`,
    nameOf: (one) => one.slice(prefix.length),
    command: (name, command) => api.post(`/incarnations/${id(name)}/commands`, command),
    seq: async () => (await api.get(`/lineages/${id("root")}`)).seq,
    fork: (parent, names, rules = []) =>
      operate({ type: "fork", parent: id(parent), children: names.map(child), rules }),
    delegate: (parent, name) => operate({ type: "delegate", parent: id(parent), child: child(name) }),
    reset: (parent, name, checkpoint) =>
      operate({ type: "reset", parent: id(parent), checkpoint: id(checkpoint), child: child(name) }),
    merge: (parents, name, answers = { authority: { mint: scopes } }) =>
      operate({ type: "merge", parents: parents.map(id), child: child(name), ...answers }),
    async handoff(parent, ...names) {
      for (const name of names) {
        await operate({
          type: "handoff",
          parent: id(parent),
          child: child(name),
          document: { scope_state: "As before." },
        });
        parent = name;
      }
    },
  };
}

export const promise = (id, terms = `Refund ${id}`) => ({
  type: "commitment.create",
  id,
  creditor: `customer ${id}`,
  terms,
});
export const prefer = (value, reason = `It chose ${value}.`) => ({
  type: "preference.assert",
  proposition: "risk",
  value,
  reason,
});
export const pay = (key) => ({ type: "effect.begin", key, action: "payments.refund", target: `order ${key}` });
