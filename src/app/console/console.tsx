import { Icon } from "../../chat/controls/icon.tsx";
import { Account } from "../account.tsx";
import { Link, route } from "../router.tsx";
import { session } from "../session.ts";
import { Shell } from "../shell.tsx";
import { Empty, Scroller } from "./panel.tsx";
import { SECTIONS } from "./sections/index.ts";

export function Console() {
  const caller = session.value;
  if (!caller) return null;
  const sections = caller.role === "admin" ? SECTIONS : [];
  const path = route.value.path.split("/")[2] || SECTIONS[0]?.path;
  const open = sections.find((section) => section.path === path);

  const content = (
    <>
      <Link class="new-conversation" href="/">
        <Icon name="previous" />
        Back to chat
      </Link>
      <ul class="sections">
        {sections.map((section) => (
          <li key={section.path}>
            <Link
              href={`/console/${section.path}`}
              aria-current={section === open ? "page" : undefined}
            >
              {section.title}
            </Link>
          </li>
        ))}
      </ul>
    </>
  );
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
