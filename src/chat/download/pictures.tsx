import { useEffect, useState } from "preact/hooks";
import { type Picture, pngOf, readPictures } from "../../client/pictures/pictures.ts";
import { saveFile } from "../../client/save-file.ts";
import type { MountedWidget } from "../../client/widget/types.ts";
import { fileNameOf } from "../../protocol/file-name.ts";

interface Props {
  title: string;
  frame(): MountedWidget | undefined;
  onProblem(text: string): void;
}

/** The widget's charts and diagrams as they look now, each to be saved by itself. */
export function Pictures({ title, frame, onProblem }: Props) {
  const [pictures, setPictures] = useState<Picture[]>([]);
  useEffect(() => {
    frame()
      ?.pictures()
      .then((json) => setPictures(readPictures(json)))
      .catch(() => onProblem("The widget's pictures could not be drawn."));
  }, []);
  if (pictures.length === 0) return null;

  async function save(picture: Picture, name: string, format: string): Promise<void> {
    try {
      const file = format === "SVG" ? new Blob([picture.svg]) : await pngOf(picture);
      saveFile(file, fileNameOf(name, format.toLowerCase()));
    } catch {
      onProblem("That picture could not be drawn.");
    }
  }

  return (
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
}
