import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Entrance } from "@/components/access/entrance";
import { SignInForm } from "@/components/access/sign-in-form";
import { Notice } from "@/components/ui/notice";
import { signInMethods } from "@/lib/auth/sessions";
import { localPath } from "@/lib/auth/site";
import { findCaller } from "../_lib/session";

export const metadata: Metadata = { title: "Sign in" };

/** The address carries only a code, so a link cannot put its own words on this page. */
const PROBLEMS = new Map([
  ["unauthenticated", "The token in that link is unknown, expired or revoked."],
  ["forbidden", "That link holds an agent's credential, which cannot sign a browser in."],
  ["rate-limited", "There have been too many attempts to sign in. Wait a minute, then try again."],
  ["unavailable", "The database cannot be reached. Try again shortly."],
  ["not-invited", "Your email address has no invitation. Ask an admin for one."],
  ["email-unverified", "The sign-in provider has not verified your email address. Verify it there, then try again."],
  ["provider-unreachable", "The sign-in provider cannot be reached, or is not set up. Tell an admin."],
  ["provider-failed", "The sign-in provider did not sign you in. Try again."],
]);

type Props = { searchParams: Promise<Record<string, string | string[] | undefined>> };

export default async function SignInPage({ searchParams }: Props): Promise<ReactNode> {
  const query = await searchParams;
  const next = localPath(String(query.next));
  if (!query.problem && (await findCaller())) redirect(next);
  return (
    <Entrance title="Sign in">
      {query.problem && (
        <Notice tone="danger">
          {PROBLEMS.get(String(query.problem)) ?? "Signing in failed. The server's log has the details."}
        </Notice>
      )}
      <SignInForm methods={await signInMethods()} next={next} />
    </Entrance>
  );
}
