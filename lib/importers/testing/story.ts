/** Observations as short lines, each starting with the name of its session. */
export function storyOf(observations) {
  const names = new Map(
    observations.filter(({ type }) => type === "session").map(({ session, name }) => [session, name]),
  );
  const words = {
    session: ({ origin }) => (origin ? `${origin.type} of ${names.get(origin.session) ?? origin.session}` : "starts"),
    todo: ({ status, text }) => `${status} ${text}`,
    effect: ({ action, target, outcome }) => `${action} ${target} (${outcome})`,
    alert: ({ code }) => `alert ${code}`,
  };
  return observations
    .filter(({ type }) => type !== "landmark" && type !== "note")
    .map(
      (observation) =>
        `${names.get(observation.session)}: ${words[observation.type]?.(observation) ?? observation.type}`,
    );
}
