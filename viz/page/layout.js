// A layered layout, from left to right (Sugiyama). Nodes stand in the even columns, by their distance from the first.
// A link takes a cell in each column that it crosses, and the cell next to its source carries its label.

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {{x: number, y: number}} Point
 * @typedef {Size & Point} Rectangle x and y are its top left corner
 * @typedef {Size & {from: number, to: number}} Link the size is that of its label
 * @typedef {{path: string, tip: Point, leftwards: boolean, label: Rectangle}} Route
 * @typedef {Size & {nodes: Rectangle[], routes: Route[]}} Layout
 *
 * @typedef {object} Cell
 * @property {number} column
 * @property {number} width
 * @property {number} above how far it reaches above y
 * @property {number} below
 * @property {number} y
 * @property {Cell[]} left its neighbours
 * @property {Cell[]} right
 */

const ROW_GAP = 10;
const TURN_RADIUS = 9;
const PORT_GAP = 7;

/**
 * Breadth first along the links. A node that only leads into what has been reached goes just before it.
 * @param {number} count
 * @param {Link[]} links
 */
function rankNodes(count, links) {
    const ranks = Array.from({ length: count }, () => NaN);
    const unranked = (/** @type {number} */ node) => Number.isNaN(ranks[node]);
    for (let root = 0; root >= 0; root = ranks.findIndex(Number.isNaN)) {
        const entry = links.find((link) => unranked(link.from) && !unranked(link.to));
        const queue = [entry ? entry.from : root];
        ranks[queue[0]] = entry ? ranks[entry.to] - 1 : 0;
        for (const node of queue) {
            for (const { from, to } of links) {
                if (from === node && unranked(to)) {
                    ranks[to] = ranks[node] + 1;
                    queue.push(to);
                }
            }
        }
    }
    return ranks;
}

/**
 * Moves nodes half a rank on where that lets a link within a rank run forwards.
 * @param {number[]} ranks
 * @param {Link[]} links
 */
function splitRanks(ranks, links) {
    const stays = new Set();
    for (const { from, to } of links) {
        if (from === to || ranks[from] !== ranks[to] || ranks[to] % 1 || stays.has(to)) continue;
        stays.add(from);
        ranks[to] += 0.5;
    }
    return ranks;
}

/**
 * Whole ranks from 0 that keep each forward link forward, and as short as can be.
 * @param {number[]} ranks
 * @param {Link[]} links
 */
function tightenRanks(ranks, links) {
    const forward = links
        .filter(({ from, to }) => ranks[from] < ranks[to])
        .sort((a, b) => ranks[a.from] - ranks[b.from]);
    const tight = ranks.map(() => 0);
    for (const { from, to } of forward) tight[to] = Math.max(tight[to], tight[from] + 1);
    return tight.map((rank, node) => {
        const next = forward.filter(({ from }) => from === node).map(({ to }) => tight[to]);
        return rank === 0 && next.length ? Math.min(...next) - 1 : rank;
    });
}

/** @type {(column: number, width: number, above: number, below: number) => Cell} */
const newCell = (column, width, above, below) => ({ column, width, above, below, y: 0, left: [], right: [] });

/**
 * The cells of a link from end to end. Between nodes of one column it turns round in the next.
 * @param {Link} link
 * @param {Cell} from
 * @param {Cell} to
 */
function chainOf(link, from, to) {
    const chain = [from];
    if (from.column === to.column) {
        const half = Math.max(link.height / 2, TURN_RADIUS);
        chain.push(newCell(from.column + 1, link.width + TURN_RADIUS + 4, half, half));
    } else {
        const step = Math.sign(to.column - from.column);
        chain.push(newCell(from.column + step, link.width, link.height + 1, 0));
        for (let column = from.column + 2 * step; column !== to.column; column += step) {
            chain.push(newCell(column, 0, 0, 0));
        }
    }
    chain.push(to);
    for (let i = 1; i < chain.length; i++) {
        const [left, right] = [chain[i - 1], chain[i]].sort((a, b) => a.column - b.column);
        left.right.push(right);
        right.left.push(left);
    }
    return chain;
}

/** @type {(cells: Cell[], otherwise: number) => number} */
const meanY = (cells, otherwise) =>
    cells.length ? cells.reduce((sum, cell) => sum + cell.y, 0) / cells.length : otherwise;

/** @param {Cell[]} column */
function numberCells(column) {
    column.forEach((cell, i) => (cell.y = (i + 0.5) / column.length));
}

/** @param {Cell[][]} columns */
function countCrossings(columns) {
    let crossings = 0;
    for (const column of columns) {
        const ends = column.flatMap((cell) => cell.right.map((other) => other.y).sort((a, b) => a - b));
        ends.forEach((end, i) => {
            for (let j = 0; j < i; j++) crossings += Number(ends[j] > end);
        });
    }
    return crossings;
}

/**
 * Sorts each column by where its cells' neighbours are, to and fro, and keeps the order with the fewest crossings.
 * @param {Cell[][]} columns
 */
function untangle(columns) {
    columns.forEach(numberCells);
    let best = columns.map((column) => [...column]);
    let fewest = countCrossings(columns);
    for (let sweep = 0; sweep < 12 && fewest > 0; sweep++) {
        const backwards = sweep % 2 === 1;
        for (const column of backwards ? [...columns].reverse() : columns) {
            for (const cell of column) cell.y = meanY(backwards ? cell.right : cell.left, cell.y);
            numberCells(column.sort((a, b) => a.y - b.y));
        }
        const crossings = countCrossings(columns);
        if (crossings < fewest) [best, fewest] = [columns.map((column) => [...column]), crossings];
    }
    return best;
}

/**
 * Puts a column's cells as near to where they want to be as their order and sizes allow (pooling adjacent violators).
 * @param {Cell[]} column
 * @param {(cell: Cell) => number} wanted
 */
function settle(column, wanted) {
    /** @type {{sum: number, count: number}[]} */
    const runs = [];
    let end = 0;
    const offsets = column.map((cell) => {
        const offset = end + cell.above;
        end = offset + cell.below + ROW_GAP;
        const run = { sum: wanted(cell) - offset, count: 1 };
        for (let last = runs.at(-1); last && last.sum / last.count > run.sum / run.count; last = runs.at(-1)) {
            run.sum += last.sum;
            run.count += last.count;
            runs.pop();
        }
        runs.push(run);
        return offset;
    });
    const shifts = runs.flatMap((run) => Array.from({ length: run.count }, () => run.sum / run.count));
    column.forEach((cell, i) => (cell.y = offsets[i] + shifts[i]));
}

/**
 * Where its neighbours pull a cell. A link that shares neither end with another pulls hardest, so it comes out straight.
 * @param {Cell} cell
 */
function pulledY(cell) {
    const pulls = [
        ...cell.left.map(({ y, right }) => ({ y, weight: (right.length * cell.left.length) ** -4 })),
        ...cell.right.map(({ y, left }) => ({ y, weight: (left.length * cell.right.length) ** -4 })),
    ];
    const total = pulls.reduce((sum, { weight }) => sum + weight, 0);
    return total ? pulls.reduce((sum, { y, weight }) => sum + y * weight, 0) / total : cell.y;
}

/**
 * Straightens the links, and returns the height.
 * @param {Cell[][]} columns
 */
function placeRows(columns) {
    for (const column of columns) settle(column, (cell) => meanY(cell.left, 0));
    for (let sweep = 0; sweep < 16; sweep++) {
        for (const column of sweep % 2 ? columns : [...columns].reverse()) {
            settle(column, pulledY);
        }
    }
    const cells = columns.flat();
    const top = cells.reduce((least, cell) => Math.min(least, cell.y - cell.above), Infinity);
    for (const cell of cells) cell.y -= top;
    return cells.reduce((most, cell) => Math.max(most, cell.y + cell.below), 0);
}

/**
 * Where each column starts and ends. Steep links get more room.
 * @param {Cell[][]} columns
 */
function placeColumns(columns) {
    let x = 0;
    return columns.map((column) => {
        const span = { start: x, end: x + Math.max(...column.map((cell) => cell.width)) };
        const climbs = column.flatMap((cell) => cell.right.map((other) => Math.abs(other.y - cell.y)));
        x = span.end + 14 + Math.min(110, Math.max(0, ...climbs) / 3.5);
        return span;
    });
}

/**
 * Where the link through `next` meets a node: links are spread along its side, in the order of where they go.
 * @param {Cell} node
 * @param {Cell} next
 * @param {boolean} arriving tells the two ends of a loop apart
 */
function portY(node, next, arriving) {
    const side = [...(next.column > node.column ? node.right : node.left)].sort((a, b) => a.y - b.y);
    const place = arriving ? side.lastIndexOf(next) : side.indexOf(next);
    const gap = Math.min(PORT_GAP, (node.above + node.below - 6) / side.length);
    return node.y + (place - (side.length - 1) / 2) * gap;
}

/**
 * @param {Link} link
 * @param {Cell[]} chain
 * @param {{start: number, end: number}[]} spans
 * @returns {Route}
 */
function routeOf(link, chain, spans) {
    const [from, labelled] = chain;
    const [beforeLast, to] = chain.slice(-2);
    const middle = (/** @type {Cell} */ cell) => (spans[cell.column].start + spans[cell.column].end) / 2;
    /** The side of a cell's column that faces another cell. @type {(cell: Cell, other: Cell) => number} */
    const facing = (cell, other) => spans[cell.column][other.column > cell.column ? 'end' : 'start'];
    /** @type {(node: Cell, other: Cell) => number} */
    const border = (node, other) => middle(node) + (Math.sign(other.column - node.column) * node.width) / 2;

    const turns = from.column === to.column;
    const tip = { x: border(to, beforeLast), y: portY(to, beforeLast, true) };
    const start = portY(from, labelled, false);
    const turn = turns ? TURN_RADIUS * (tip.y < start ? -1 : 1) * 0.7 : 0;
    const leftwards = beforeLast.column > to.column;
    let path = `M${border(from, labelled)} ${start}`;
    let y = start;
    for (let i = 1; i < chain.length; i++) {
        const [x, nextX] = [facing(chain[i - 1], chain[i]), facing(chain[i], chain[i - 1])];
        const nextY = i === chain.length - 1 ? tip.y : chain[i].y - turn;
        const endX = i === chain.length - 1 ? nextX + (leftwards ? 6 : -6) : nextX;
        path += `H${x}C${(x + endX) / 2} ${y} ${(x + endX) / 2} ${nextY} ${endX} ${nextY}`;
        y = nextY;
        if (turns && i === 1) {
            y += 2 * turn;
            path += `C${nextX + TURN_RADIUS} ${nextY} ${nextX + TURN_RADIUS} ${y} ${nextX} ${y}`;
        }
    }
    path += `H${tip.x + (leftwards ? 6 : -6)}`;
    const corner = turns
        ? { x: spans[labelled.column].start + TURN_RADIUS + 2, y: labelled.y - link.height / 2 }
        : { x: middle(labelled) - link.width / 2, y: labelled.y - labelled.above };
    return { path, tip, leftwards, label: { ...corner, width: link.width, height: link.height } };
}

/**
 * No two nodes or labels overlap. Meant for some hundreds of links: the time is quadratic in them.
 * @param {Size[]} nodes at least one
 * @param {Link[]} links
 * @returns {Layout}
 */
export function layOut(nodes, links) {
    const ranks = tightenRanks(splitRanks(rankNodes(nodes.length, links), links), links);
    const cells = nodes.map(({ width, height }, i) => newCell(2 * ranks[i], width, height / 2, height / 2));
    const chains = links.map((link) => chainOf(link, cells[link.from], cells[link.to]));
    /** @type {Cell[][]} */
    const unordered = [];
    for (const cell of new Set([...cells, ...chains.flat()])) (unordered[cell.column] ??= []).push(cell);

    const columns = untangle(unordered);
    const height = placeRows(columns);
    const spans = placeColumns(columns);
    return {
        width: spans[spans.length - 1].end,
        height,
        nodes: cells.map(({ column, width, above, y }) => ({
            x: (spans[column].start + spans[column].end - width) / 2,
            y: y - above,
            width,
            height: 2 * above,
        })),
        routes: links.map((link, i) => routeOf(link, chains[i], spans)),
    };
}
