"use client";

import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { api, asProblem } from "../api";
import { Button } from "../ui/button";
import { toast } from "../ui/toast";

async function signOut(): Promise<void> {
  try {
    await api.call("DELETE /session");
    // A full load drops everything that the page had cached.
    window.location.replace("/sign-in");
  } catch (error) {
    toast(`You are still signed in. ${asProblem(error).message}`);
  }
}

export function SignOutButton(): ReactNode {
  return (
    <Button variant="ghost" size="icon" aria-label="Sign out" title="Sign out" onClick={signOut}>
      <LogOut aria-hidden />
    </Button>
  );
}
