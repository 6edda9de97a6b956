import { isKnown, listed } from "../words";
import { type Call, fingerprint, once, type Outward, projectOf, repeatable, type Rule } from "./rule";

/** `environment` lists the options whose value says where a deploy goes. */
type Deployer = Omit<Rule, "acts"> & { name: string; environment?: string };

const SIGNS_IN = "-t --token --auth --access-token";
const SAME_EITHER_WAY = `${SIGNS_IN} -y --yes --json --non-interactive --no-color --prod --production`;
const SHOWN_OF_COMMIT = 7;

/** A deploy is this commit, from this folder, with these settings. With anything uncommitted it may be repeated. */
function deploy({ name, environment = "" }: Deployer, call: Call): Outward[] {
  const { options, operands, folder, scene, invocation } = call;
  const where = options.has("--prod --production") ? "production" : options.get(environment);
  if (options.has("--force") || (name === "vercel" && options.has("-f")))
    return repeatable(`${name}.deploy`, projectOf(call), where);
  const commit = scene.commitOf(folder);
  const settings = [folder, ...operands, ...options.except(SAME_EITHER_WAY), ...invocation.scope.environment];
  const version = isKnown(commit) ? [commit.slice(0, SHOWN_OF_COMMIT), fingerprint(settings.join(" "))] : [commit];
  return once(`${name}.deploy`, projectOf(call), where, ...version);
}

const VERCEL: Deployer = {
  name: "vercel",
  programs: "vercel vc",
  valued: "-S --scope -e --env -b --build-env -m --meta -A --local-config",
  folder: "--cwd",
  environment: "--target",
  harmless: "-h -v --version",
};

const DEPLOYERS: Deployer[] = [
  { ...VERCEL, command: "deploy" },
  {
    name: "netlify",
    programs: "netlify netlify-cli ntl",
    command: "deploy",
    valued: "-d --dir -m --message -s --site",
    environment: "--alias",
  },
  {
    name: "fly",
    programs: "fly flyctl",
    command: "deploy",
    valued: "-c --config -i --image",
    environment: "-a --app",
    harmless: "--build-only",
  },
  {
    name: "wrangler",
    programs: "wrangler",
    command: "deploy|publish|pages deploy|pages publish",
    valued: "-c --config --name --project-name",
    folder: "--cwd",
    environment: "-e --env --branch",
  },
  {
    name: "firebase",
    programs: "firebase firebase-tools",
    command: "deploy",
    valued: "--only -m",
    environment: "-P --project",
  },
  { name: "railway", programs: "railway", command: "up", valued: "-s --service", environment: "-e --environment" },
  {
    name: "serverless",
    programs: "serverless sls",
    command: "deploy",
    valued: "-r --region",
    environment: "-s --stage",
  },
  { name: "sst", programs: "sst", command: "deploy", environment: "--stage" },
  { name: "kamal", programs: "kamal", command: "deploy", environment: "-d --destination" },
  { name: "gcloud", programs: "gcloud", command: "app deploy|run deploy|functions deploy", environment: "--project" },
];

const ruleOf = (deployer: Deployer, applies: (call: Call) => boolean = () => true): Rule => ({
  ...deployer,
  valued: [SIGNS_IN, deployer.valued, deployer.environment].join(" "),
  acts: (call) => (applies(call) ? deploy(deployer, call) : []),
});

/** Commands that put an earlier deploy back, or take one down. */
const REDEPLOYS: [Pick<Deployer, "name" | "programs">, string][] = [
  [VERCEL, "promote rollback redeploy remove"],
  [{ name: "wrangler", programs: "wrangler" }, "rollback delete"],
];

export const DEPLOY_RULES: Rule[] = [
  ...DEPLOYERS.map((deployer) => ruleOf(deployer)),
  ...REDEPLOYS.flatMap(([{ name, programs }, verbs]) =>
    listed(verbs).map((command): Rule => ({
      programs,
      command,
      valued: SIGNS_IN,
      acts: (call) => repeatable(`${name}.${command}`, projectOf(call), call.operands[0]),
    })),
  ),
  // With no command, or with a path, it deploys.
  ruleOf(VERCEL, ({ operands: [first = "."] }) => /^\.|\//.test(first)),
];
