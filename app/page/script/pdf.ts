// A PDF of painted pages. Painting them lets the browser's own fonts draw every script; a library
// that embeds fonts would be several times as large as the whole lab.
import { create } from "./dom";
import { paint, unitsPerPixel } from "./picture";
import type { Picture } from "./protocol";

/** Pixels for each point, which gives 216 to the inch. */
const density = 3;
const jpegQuality = 0.85;

function hexOf(codes: number[], digits: number): string {
  return `<${codes.map((code) => code.toString(16).padStart(digits, "0")).join("")}>`;
}

/** Unseen Latin text over the painted letters, so that the pages can be searched and copied from. */
function textLayer({ shapes, height }: Picture): string {
  const lines = shapes.map((shape) => {
    if (shape[0] !== "text") return "";
    const [, , size, , [x = 0, y = 0], words] = shape;
    const codes = Array.from(words.replace(/−/g, "-"), (letter) => letter.charCodeAt(0));
    const text = hexOf(
      codes.map((code) => (code < 256 ? code : "?".charCodeAt(0))),
      2,
    );
    return `/F ${size / unitsPerPixel} Tf 1 0 0 1 ${x / unitsPerPixel} ${height - y / unitsPerPixel} Tm ${text} Tj\n`;
  });
  return `BT 3 Tr\n${lines.join("")}ET`;
}

/** One pixel of each picture is a point. In the strings here, each character is one byte. */
export function toPdf(pages: Picture[], title: string): Blob {
  const stream = (entries: string, bytes: string): string =>
    `<<${entries}/Length ${bytes.length}>>\nstream\n${bytes}\nendstream`;
  // Objects are numbered from 1. Three for each page follow these four.
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, i) => `${5 + 3 * i} 0 R`).join(" ")}]>>`,
    `<</Creator(locus)/Title${hexOf(
      `\uFEFF${title}`.split("").map((unit) => unit.charCodeAt(0)),
      4,
    )}>>`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
  ];
  const canvas = create("canvas");
  for (const page of pages) {
    paint(canvas, page, density, (color) => color);
    const number = objects.length + 1;
    objects.push(
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 ${page.width} ${page.height}]/Contents ${number + 1} 0 R` +
        `/Resources<</Font<</F 4 0 R>>/XObject<</I ${number + 2} 0 R>>>>>>`,
      stream("", `q ${page.width} 0 0 ${page.height} 0 0 cm /I Do Q\n${textLayer(page)}`),
      stream(
        `/Subtype/Image/Width ${canvas.width}/Height ${canvas.height}/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode`,
        atob(canvas.toDataURL("image/jpeg", jpegQuality).split(",")[1] ?? ""),
      ),
    );
  }
  let file = "%PDF-1.4\n%\xE2\xE3\xCF\xD3\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, i) => {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  });
  file += `${table}trailer\n<</Size ${objects.length + 1}/Root 1 0 R/Info 3 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
  return new Blob([new Uint8Array(file.length).map((_, i) => file.charCodeAt(i))], {
    type: "application/pdf",
  });
}
