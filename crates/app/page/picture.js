// Saves the board as it is shown, with its credits and caption, as an SVG or PNG picture.
import { download, find, make, onClick } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
/** The styles that become attributes, since word processors ignore a picture's style sheet. */
const STYLES = [
  ...["fill", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin", "stroke-dasharray"],
  ...["opacity", "paint-order", "font-family", "font-size", "font-weight", "text-anchor"],
];
/** The size and the height of a line of text, where a square is 100 wide. */
const [TYPE, LINE] = [38, 50];
const PIXELS_PER_UNIT = 2;

/** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => Element} */
function svgElement(tag, attributes, text = "") {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(text);
  return element;
}

/** @type {(shown: Element) => Element} A copy that needs no style sheet. */
function styled(shown) {
  const copy = /** @type {Element} */ (shown.cloneNode(true));
  const copies = [copy, ...copy.querySelectorAll("*")];
  for (const [index, element] of [shown, ...shown.querySelectorAll("*")].entries()) {
    const style = getComputedStyle(element);
    for (const name of STYLES) copies[index]?.setAttribute(name, style.getPropertyValue(name));
  }
  return copy;
}

/** @type {(text: string, width: number) => string[]} Cuts a text into lines of about that width. */
function wrapped(text, width) {
  const most = Math.floor(width / (TYPE * 0.58));
  return text.match(new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S{${most}}`, "gu")) ?? [];
}

function picture() {
  const card = find("article", "card");
  const board = card.querySelector("svg.board");
  if (!(board instanceof SVGSVGElement)) throw new Error("there is no board to save");
  const { width, height, x: left } = board.viewBox.baseVal;
  const [margin, room] = [10 - left, width + left - 12];
  const root = svgElement("svg", { "font-family": "Georgia, serif", "font-size": TYPE });
  root.append(svgElement("rect", { width: "100%", height: "100%", fill: "#fff" }));
  root.append(document.querySelector(".definitions defs")?.cloneNode(true) ?? "");
  let y = 10;
  /** @type {(element: Element) => void} */
  const write = (element) => {
    const { fontWeight, fontStyle } = getComputedStyle(element);
    const man = element.querySelector("svg");
    const indent = man ? LINE + 10 : 0;
    if (man) root.append(placed(man, margin, y + 6, LINE, LINE));
    for (const line of wrapped(element.textContent, room - indent)) {
      y += LINE;
      const attributes = {
        x: margin + indent,
        y: y - 6,
        "font-weight": fontWeight,
        "font-style": fontStyle,
      };
      root.append(svgElement("text", attributes, line));
    }
  };
  for (const credit of card.querySelectorAll(".credits p")) write(credit);
  root.append(placed(board, 10, y + 6, width, height));
  y += height;
  const count = card.querySelector(".stipulation span")?.textContent;
  root.append(
    svgElement("text", { x: margin + room, y: y + LINE - 6, "text-anchor": "end" }, count),
  );
  for (const line of card.querySelectorAll(".stipulation b, .rule, .twinning, figure li"))
    write(line);
  const size = { width: width + 20, height: y + LINE / 2 + 1 };
  for (const [name, value] of Object.entries(size)) root.setAttribute(name, String(value));
  root.setAttribute("viewBox", `0 0 ${size.width} ${size.height}`);
  const markup = new XMLSerializer().serializeToString(root);
  return { ...size, svg: new Blob([markup], { type: "image/svg+xml" }) };
}

/** @type {(shown: Element, x: number, y: number, width: number, height: number) => Element} */
function placed(shown, x, y, width, height) {
  const copy = styled(shown);
  for (const [name, value] of Object.entries({ x, y, width, height }))
    copy.setAttribute(name, String(value));
  return copy;
}

onClick("save-svg", async () => download("diagram.svg", picture().svg));
onClick("save-png", async () => {
  const { svg, width, height } = picture();
  const image = make("img", { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = make("canvas", {
    width: width * PIXELS_PER_UNIT,
    height: height * PIXELS_PER_UNIT,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  canvas.toBlob((png) => png && download("diagram.png", png));
});
