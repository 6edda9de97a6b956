import Link from "next/link";
import type { ReactNode } from "react";
import type { LineageLink } from "@/lib/api/schemas/lineage";
import { explorerLink } from "../review/links";
import { Button } from "../ui/button";
import { Menu, MenuItem } from "../ui/menu";
import { linkInWords } from "./link-words";

const IN_LINE = 2;

/** In a lineage's heading: the other lineages that it began from, or that began from it. */
export function LinkedLineages({ links }: { links: LineageLink[] }): ReactNode {
  const named = links.map((link) => ({
    href: explorerLink(link.otherLineageId, link.otherIncarnationId),
    words: `${linkInWords(link)} ${link.otherLineageName}`,
  }));
  if (named.length <= IN_LINE) {
    return named.map(({ href, words }) => (
      <Link key={href} href={href} prefetch={false} title={words} className="link max-w-64 truncate text-xs">
        {words}
      </Link>
    ));
  }
  return (
    <Menu trigger={<Button size="sm">{named.length} linked lineages</Button>}>
      {named.map(({ href, words }) => (
        <MenuItem key={href} href={href}>
          {words}
        </MenuItem>
      ))}
    </Menu>
  );
}
