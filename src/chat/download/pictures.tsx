import { useEffect, useState } from "preact/hooks";
import { type Picture, pngOf, readPictures } from "../../client/pictures/pictures.ts";
import { saveFile } from "../../client/save-file.ts";
import type { MountedWidget } from "../../client/widget/types.ts";
import { fileNameOf } from "../../protocol/file-name.ts";
import { Notice } from "../controls/notice.tsx";

interface Props {
  title: string;
  frame(): MountedWidget | undefined;
}

/** The widget's charts and diagrams as they look now, each to be saved by itself. */
export function Pictures({ title, frame }: Props) {
  const [pictures, setPictures] = useState<Picture[]>([]);
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    frame()
      ?.pictures()
      .then((json) => setPictures(readPictures(json)))
      .catch(() => setProblem("The widget’s pictures could not be drawn."));
  }, []);

  async function save(picture: Picture, name: string, format: string): Promise<void> {
    setProblem(undefined);
    try {
      const file = format === "SVG" ? new Blob([picture.svg]) : await pngOf(picture);
      saveFile(file, fileNameOf(name, format.toLowerCase()));
    } catch {
      setProblem("That picture could not be drawn.");
    }
  }

  const list = (
    <ul class="download-pictures" aria-label="Pictures">
      {pictures.map((picture, index) => {
        const name = picture.label || (pictures.length > 1 ? `${title} ${index + 1}` : title);
        return (
          <li key={index}>
            <img src={picture.url} alt="" />
            <bdi>{name}</bdi>
            {(picture.raster ? ["PNG"] : ["SVG", "PNG"]).map((format) => (
              <button
                key={format}
                type="button"
                class="text-button"
                aria-label={`Download ${name} as ${format}`}
                onClick={() => save(picture, name, format)}
              >
                {format}
              </button>
            ))}
          </li>
        );
      })}
    </ul>
  );
  return (
    <>
      {pictures.length > 0 && list}
      {problem && <Notice tone="danger" text={problem} />}
    </>
  );
}
