import { GeistMono } from "geist/font/mono";
import { GeistSans } from "geist/font/sans";
import { GeistSerif } from "geist/font/serif";
import type { Metadata } from "next";
import { connection } from "next/server";
import type { ReactNode } from "react";
import { Providers } from "@/components/shell/providers";
import "./globals.css";

export const metadata: Metadata = {
  title: { default: "Stemma", template: "%s · Stemma" },
  description: "The lineage, promises, authority and acts of your AI agents.",
  icons: { icon: "/icons/icon.svg", apple: "/icons/icon-180.png" },
  manifest: "/manifest.webmanifest",
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  // A prerendered page would lack the nonce that the content security policy asks of its scripts.
  await connection();
  return (
    <html lang="en-GB" className={`${GeistSans.variable} ${GeistSerif.variable} ${GeistMono.variable}`}>
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
