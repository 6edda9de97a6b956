import { analyse } from "@/lib/contract/analyser/analyse";
import { transitionSchema, type Analysis } from "@/lib/contract/analyser/schema";
import { EXIT, printable, readArgument } from "./terminal";

function linesOf(analysis: Analysis): string[] {
  const { verdict, findings, warnings, controls, inheritedCommitments } = analysis;
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ["", title, ...lines.map((line) => `  ${line}`)] : [];
  return [
    verdict,
    ...section(
      "Findings",
      findings.map(({ code, message }) => `${code}: ${message}`),
    ),
    ...section("Not checked, or not understood", warnings),
    ...section(
      "Still to see to",
      controls.filter((control) => !warnings.includes(control)),
    ),
    "",
    `Inherited commitments: ${inheritedCommitments.join(", ") || "none"}`,
    `Operational continuity: ${analysis.operationalContinuity}`,
    `Phenomenal continuity: ${analysis.phenomenalContinuity}`,
  ];
}

export async function analyseCommand(file: string, { json }: { json?: boolean }): Promise<void> {
  process.exitCode = EXIT.noVerdict;
  const analysis = analyse(await readArgument(file, transitionSchema));
  process.exitCode = analysis.findings.length > 0 ? EXIT.failed : EXIT.passed;
  console.log(json ? JSON.stringify(analysis, null, 2) : linesOf(analysis).map(printable).join("\n"));
}
