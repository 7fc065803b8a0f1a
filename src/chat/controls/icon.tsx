const PATHS = {
  alert: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 8v5M12 16.2v.1",
  attach:
    "m19.5 11.5-7.3 7.3a4.8 4.8 0 0 1-6.8-6.8l7.6-7.6a3.2 3.2 0 0 1 4.5 4.5L10 16.4a1.6 1.6 0 0 1-2.3-2.3l6.8-6.8",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6 6 18",
  code: "m8.5 7-5 5 5 5M15.5 7l5 5-5 5",
  copy: "M11 9h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2M5 15a2 2 0 0 1-1-2V6a2 2 0 0 1 2-2h7a2 2 0 0 1 2 1",
  dark: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5",
  down: "M12 5v14M6 13l6 6 6-6",
  download: "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 19.5h14",
  edit: "M4 20l1-4.5L16 4.5a2.47 2.47 0 0 1 3.5 3.5L8.5 19zM14 6.5l3.5 3.5",
  expand: "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
  image:
    "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M5 18.5l9-7.5 6 5M9 9v.1",
  light:
    "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2.5v2M12 19.5v2M2.5 12h2M19.5 12h2M5.3 5.3l1.4 1.4M17.3 17.3l1.4 1.4M5.3 18.7l1.4-1.4M17.3 6.7l1.4-1.4",
  menu: "M4 8h16M4 16h11",
  next: "m9.5 6 6 6-6 6",
  open: "M14 4h6v6M20 4l-9 9M10 5H7a3 3 0 0 0-3 3v9a3 3 0 0 0 3 3h9a3 3 0 0 0 3-3v-3",
  page: "M14 3.5H7.5a2 2 0 0 0-2 2v13a2 2 0 0 0 2 2h9a2 2 0 0 0 2-2V8zM9 12.5h6M9 16h4",
  panel: "M6 4.5h12a3 3 0 0 1 3 3v9a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3v-9a3 3 0 0 1 3-3M14 4.5v15",
  plus: "M12 5v14M5 12h14",
  previous: "m14.5 6-6 6 6 6",
  retry: "M4 5v5h5M4.5 10A8 8 0 1 1 4.6 15",
  share: "M12 15V4M8 7.5 12 3.5l4 4M5 12v5a3 3 0 0 0 3 3h8a3 3 0 0 0 3-3v-5",
  stop: "M7 7h10v10H7zM9 9h6v6H9zM11 11h2v2h-2z",
  system: "M5 5h14a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2M8 20h8M12 16v4",
  table:
    "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M4 9.5h16M4 14.5h16M10 9.5V20",
  trash: "M4 7h16M9.5 7V4h5v3M6 7l1 13h10l1-13",
  up: "M12 19V5M6 11l6-6 6 6",
  widget:
    "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8.5 16v-3M12 16V8M15.5 16v-5",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
