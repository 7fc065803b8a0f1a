/** The part of saxen that we use. It ships no types. */
declare module "saxen" {
  type Decode = (text: string) => string;

  export class Parser {
    on(
      event: "openTag",
      hear: (name: string, attributes: () => Record<string, string>, decode: Decode) => void,
    ): void;
    on(event: "closeTag" | "text" | "cdata", hear: (value: string, decode: Decode) => void): void;
    write(xml: string): void;
    end(): void;
  }
}
