// A small Snake, as it might be before anyone thought of scenarios. Apples grow back at random.

/** @typedef {{ x: number, y: number }} Point Both count from 0 at the top left. */

const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

/** @type {(point: Point) => (other: Point) => boolean} */
const at = (point) => (other) => point.x === other.x && point.y === other.y;

export class Game {
  /** @type {Point[]} Head first. */
  snake = [{ x: 0, y: 0 }];
  /** @type {Point[]} */
  apples = [];
  /** @type {Point[]} */
  walls = [];
  /** @type {"wall" | "self" | null} */
  death = null;

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
  }

  /**
   * @param {keyof typeof STEPS} direction
   * @returns {Point[]} the apples that grew in this tick
   */
  tick(direction) {
    const [dx, dy] = STEPS[direction];
    const head = { x: this.snake[0].x + dx, y: this.snake[0].y + dy };
    const inside = head.x >= 0 && head.x < this.width && head.y >= 0 && head.y < this.height;
    if (!inside || this.walls.some(at(head))) {
      this.death = "wall";
    } else if (this.snake.some(at(head))) {
      this.death = "self";
    } else {
      this.snake.unshift(head);
      if (this.takeApple(head)) return this.growApple();
      this.snake.pop();
    }
    return [];
  }

  /**
   * @param {Point} point
   * @returns {boolean} whether there was one
   */
  takeApple(point) {
    const index = this.apples.findIndex(at(point));
    if (index >= 0) this.apples.splice(index, 1);
    return index >= 0;
  }

  /** @returns {Point[]} the new apple, unless the board is full */
  growApple() {
    const taken = [...this.snake, ...this.apples, ...this.walls];
    while (taken.length < this.width * this.height) {
      const [x, y] = [this.width, this.height].map((side) => Math.floor(Math.random() * side));
      if (!taken.some(at({ x, y }))) {
        this.apples.push({ x, y });
        return [{ x, y }];
      }
    }
    return [];
  }
}
