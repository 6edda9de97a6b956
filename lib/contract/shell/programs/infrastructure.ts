import { listed } from "../words";
import { type Call, projectOf, repeatable, type Rule } from "./rule";

// These bring something to a state that is described elsewhere. It can drift, so they are rightly run again.

/** `where` lists the options whose values say what is changed. A verb's `_` stands for a space. */
type Tool = Omit<Rule, "command" | "acts"> & { name: string; verbs: string; where?: string };

const TOOLS: Tool[] = [
  {
    name: "kubectl",
    programs: "kubectl oc",
    verbs: `apply create replace patch delete scale set label annotate expose run drain cordon uncordon taint
      rollout_restart rollout_undo`,
    valued:
      "--kubeconfig --cluster --user --token -s --server -p --patch -o --output -l --selector --from-literal --image",
    where: "--context -n --namespace -f --filename -k --kustomize",
    harmless: "--local",
  },
  {
    name: "helm",
    programs: "helm",
    verbs: "install upgrade uninstall rollback push",
    valued: "--kubeconfig -f --values --set --set-string --version --timeout --username --password",
    where: "--kube-context -n --namespace",
  },
  {
    name: "terraform",
    programs: "terraform tofu terragrunt",
    verbs: "apply destroy import",
    valued: "-var -target",
    where: "-chdir -var-file",
  },
  {
    name: "pulumi",
    programs: "pulumi",
    verbs: "up destroy",
    valued: "-C --cwd -c --config -m --message",
    where: "-s --stack",
    harmless: "--preview-only",
  },
  {
    name: "cdk",
    programs: "cdk aws-cdk",
    verbs: "deploy destroy",
    valued: "-c --context --require-approval",
    where: "--profile",
  },
  { name: "sam", programs: "sam", verbs: "deploy delete", where: "--stack-name --config-env" },
  {
    name: "aws",
    programs: "aws",
    verbs: "cloudformation_deploy lambda_update-function-code ecs_update-service",
    valued: "--region",
    where: "--profile --stack-name --function-name --service",
  },
];

/** Later operands may be settings, and so secrets. */
const namesIn = ({ operands }: Call): string[] => operands.slice(0, 2).filter((word) => !word.includes("="));

export const INFRASTRUCTURE_RULES: Rule[] = TOOLS.flatMap(({ name, verbs, where = "", valued = "", ...rule }) =>
  listed(verbs).map((verb) => ({
    ...rule,
    command: verb.replace("_", " "),
    valued: `${valued} ${where}`,
    acts: (call) =>
      repeatable(`${name}.${verb.replace("_", ".")}`, projectOf(call), ...call.options.all(where), ...namesIn(call)),
  })),
);
