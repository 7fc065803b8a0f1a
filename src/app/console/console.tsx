import { Account } from "../account.tsx";
import { Empty, Scroller } from "../panels/panel.tsx";
import { SectionLinks } from "../panels/section-links.tsx";
import { route } from "../router.tsx";
import { session } from "../session.ts";
import { Shell } from "../shell.tsx";
import { SECTIONS } from "./sections/index.ts";

export function Console() {
  const caller = session.value;
  if (!caller) return null;
  const sections = caller.role === "admin" ? SECTIONS : [];
  const path = route.value.path.split("/")[2] || SECTIONS[0]?.path;
  const open = sections.find((section) => section.path === path);

  const links = sections.map((section) => ({
    href: `/console/${section.path}`,
    title: section.title,
    open: section === open,
  }));
  const content = <SectionLinks to={links} />;
  return (
    <Shell
      name={caller.tenant.name}
      title={open?.title ?? "Console"}
      sidebar={{ label: "Console", content, account: <Account session={caller} /> }}
    >
      <Scroller key={path}>
        {open ? (
          <open.View />
        ) : (
          <Empty>{sections.length ? "There is no such page." : "The console is for admins."}</Empty>
        )}
      </Scroller>
    </Shell>
  );
}
