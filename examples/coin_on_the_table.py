"""HackerRank's own function, written on gridwalk."""

import gridwalk as gw


def coinOnTheTable(m: int, k: int, board: list[str]) -> int:
    arrows = gw.Arrows(board)
    plan = gw.fewest_changes(arrows, (0, 0), arrows.goal, within=k)
    return len(plan.changes) if plan else -1


if __name__ == "__main__":
    n, m, k = map(int, input().split())
    print(coinOnTheTable(m, k, [input().strip() for _ in range(n)]))
