import { baseName, resolvePath, UNKNOWN } from "../words";
import { addressIn, fieldsIn, isLoopback } from "./request";
import { type Call, once, type Outward, projectOf, proved, repeatable, type Rule } from "./rule";

// A registry takes each version once, so a publication is its package, version and registry.

const NPM_VALUED = "--registry --tag --access --otp --workspace -F --filter --new-version --loglevel --publish-branch";
const NPM_FOLDER = "-C --dir --cwd --prefix";
const NPM_PUBLISHED = /\+ \S{1,214}@\d/;
const USUAL_REGISTRY = /^(?:registry\.npmjs\.org|(?:upload\.)?pypi(?:\.org)?|crates-io|rubygems\.org)$/;

function publish(action: string, what: string, registry: string | undefined): Outward[] {
  if (registry === undefined) return once(action, what);
  const { host, port, path } = addressIn(registry);
  if (isLoopback(registry)) return [];
  return once(action, what, USUAL_REGISTRY.test(host) ? "" : `to ${host}${port}${path.replace(/\/$/, "")}`);
}

const release = (call: Call, name: string | undefined, version: string | undefined): string =>
  `${name ?? projectOf(call)}@${version ?? UNKNOWN}`;

function npmPublish(call: Call): Outward[] {
  const { options, operands, folder, scene, invocation } = call;
  const setting = (name: string): string | undefined =>
    invocation.scope.get(`npm_config_${name}`) ?? invocation.scope.get(`NPM_CONFIG_${name.toUpperCase()}`);
  if (setting("dry_run") === "true") return [];
  const [path = "."] = operands;
  const isSeveral = options.has("-w --workspace --workspaces -ws -r --recursive -F --filter");
  const manifest = fieldsIn(isSeveral ? "" : scene.read(resolvePath(resolvePath(folder, path), "package.json")));
  const bumps = options.has("--major --minor --patch");
  const version = options.get("--new-version") ?? (bumps ? undefined : manifest.get("version"));
  const what = /\d\.\d.*\.tgz$/.test(baseName(path).slice(-300))
    ? baseName(path)
    : release(call, manifest.get("name"), version);
  const acts = publish("npm.publish", what, options.get("--registry") ?? setting("registry"));
  return invocation.program === "npm" && !options.has("--json -s --silent --loglevel")
    ? proved(NPM_PUBLISHED, acts)
    : acts;
}

const publishSeveral = (call: Call): Outward[] => repeatable("npm.publish", release(call, undefined, undefined));

/** The name and version that are written out in one table of a TOML file. */
function releaseInToml(call: Call, file: string, tables: string[]): string {
  const sections = call.scene.read(resolvePath(call.folder, file)).split(/^\[/m);
  const table = sections.filter((section) => tables.some((name) => section.startsWith(`${name}]`))).join("\n");
  const field = (name: string): string | undefined => new RegExp(`^${name} *= *["']([^"'\n]+)`, "m").exec(table)?.[1];
  return release(call, field("name"), field("version"));
}

function cargoPublish(call: Call): Outward[] {
  const { options } = call;
  const what = options.has("-p --package --workspace")
    ? release(call, options.get("-p --package"), undefined)
    : releaseInToml(call, options.get("--manifest-path") ?? "Cargo.toml", ["package"]);
  return publish("cargo.publish", what, options.get("--registry --index"));
}

const PYTHON_INDEX = "-r --repository --repository-url --publish-url --index --repo";

function pythonPublish(call: Call): Outward[] {
  const { options, operands, invocation } = call;
  const { scope } = invocation;
  const index =
    options.get(PYTHON_INDEX) ??
    scope.get("TWINE_REPOSITORY_URL") ??
    scope.get("TWINE_REPOSITORY") ??
    scope.get("UV_PUBLISH_URL");
  const files = operands.map(baseName).sort().join(" ");
  const isWholeBuild = operands.every((path) => path === `dist/${UNKNOWN}`);
  const acts = publish(
    "pypi.publish",
    isWholeBuild ? releaseInToml(call, "pyproject.toml", ["project", "tool.poetry"]) : files,
    index,
  );
  return options.has("--skip-existing --check-url") ? acts.map((act) => ({ ...act, once: false })) : acts;
}

const python = (programs: string, command: string): Rule => ({
  programs,
  command,
  valued: `${PYTHON_INDEX} -u --username -p --password -t --token --config-file --check-url`,
  folder: "--directory -C",
  acts: pythonPublish,
});

/** A tag can be moved, so an image is rightly pushed again. */
const pushImages = (images: string[]): Outward[] =>
  images
    .filter((image) => !(image.includes("/") && isLoopback(image)))
    .flatMap((image) => repeatable("docker.push", image));

const CONTAINERS = "docker podman nerdctl buildah";
const CONTAINER_VALUED = "--context -H --host --config --platform -f --file --creds --authfile";

export const PACKAGE_RULES: Rule[] = [
  { programs: "npm", command: "publish", valued: `${NPM_VALUED} -w`, folder: NPM_FOLDER, acts: npmPublish },
  {
    programs: "pnpm yarn bun",
    command: "publish|npm publish",
    valued: NPM_VALUED,
    folder: NPM_FOLDER,
    acts: npmPublish,
  },
  {
    programs: "npm pnpm",
    command: "unpublish|deprecate|dist-tag add|dist-tag rm",
    valued: NPM_VALUED,
    acts: (call) => repeatable("npm.edit", call.operands[0] ?? projectOf(call)),
  },
  {
    programs: "yarn",
    command: "workspace|workspaces",
    acts: (call) => (call.operands.includes("publish") ? publishSeveral(call) : []),
  },
  { programs: "lerna changeset", command: "publish", acts: publishSeveral },
  { programs: "semantic-release", harmless: "-d", acts: publishSeveral },
  {
    programs: "cargo",
    command: "publish",
    valued: "-p --package --manifest-path --registry --index --token -F --features --target -j",
    harmless: "-n",
    acts: cargoPublish,
  },
  python("twine", "upload"),
  python("uv poetry hatch flit pdm", "publish"),
  {
    programs: "gem",
    command: "push",
    valued: "--host -k --key --otp",
    acts: ({ operands: [file = UNKNOWN], options }) => publish("gem.publish", baseName(file), options.get("--host")),
  },
  {
    programs: CONTAINERS,
    command: "push|image push|manifest push",
    valued: CONTAINER_VALUED,
    acts: ({ operands }) => pushImages(operands.slice(-1)),
  },
  {
    programs: CONTAINERS,
    command: "compose push",
    valued: CONTAINER_VALUED,
    acts: (call) => repeatable("docker.push", projectOf(call)),
  },
  {
    programs: CONTAINERS,
    command: "build|buildx build",
    valued: `${CONTAINER_VALUED} -t --tag`,
    acts: ({ options }) => (options.has("--push") ? pushImages(options.all("-t --tag")) : []),
  },
];
