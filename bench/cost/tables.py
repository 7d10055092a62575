"""The generated parts of docs/reference/cost.md."""

import math
from collections.abc import Callable, Iterable

from bench.cost import room_minute
from bench.cost.costliest_requests import CostliestRequests, billed
from bench.cost.measure_requests import read_saved
from bench.cost.prices import DAYS_A_MONTH, PRICES, Amounts, dollars
from bench.cost.scenarios import COMMONEST
from bench.cost.spending_limit import LAG_MINUTES, LONGEST_MONTH_DAYS, SpendingLimit
from bench.cost.template import Throttles
from bench.cost.typical_bill import HEADROOM, PEAK_HOURS_A_DAY, PLAYERS, TypicalBill
from bench.harness import Json

CAPACITIES = [f"`{capacity}`" for capacity in PLAYERS]
USAGE_NAMES = {
    "messages": "Socket messages, in and out",
    "requests": "HTTP requests, with preflights",
    "function ms": "Milliseconds of a function of 512 MB",
    "bytes out": "Bytes sent, with gzip",
}
GAME_NAMES = {"chase": "Chase", "coop": "Co-op", "sprint": "Sprint"}
INVOCATIONS_FOR_EACH_CONCURRENT = 10
GATEWAY_QUOTA = "API Gateway: requests a second"
DEFAULT_QUOTAS = {
    "Lambda: concurrency": 1_000,
    GATEWAY_QUOTA: 10_000,
    "API Gateway: new sockets a second": 500,
    "DynamoDB: a table's write units a second": 40_000,
    "DynamoDB: a table's read units a second": 40_000,
}


def rounded(amount: float) -> str:
    value = float(f"{amount:.2g}")
    return f"{value:,.0f}" if value >= 10 else f"{value:g}"


def money(amount: float) -> str:
    return f"${amount:.2f}" if 0.1 <= amount < 10 else f"${rounded(amount)}"


def table(head: list[str], rows: Iterable[list[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (head, *rows)]
    lines.insert(1, "|" + "---|" * len(head))
    return "\n".join(lines)


def money_row(name: str, amount: Callable[[str], float]) -> list[str]:
    return [name, *(money(amount(capacity)) for capacity in PLAYERS)]


def bill_table(typical: TypicalBill) -> str:
    rows = [
        ["Players online at the peak", *(f"{players:,}" for players in PLAYERS.values())],
        money_row("An hour at the peak", lambda size: typical.day(size) / PEAK_HOURS_A_DAY),
        money_row(f"A day with {PEAK_HOURS_A_DAY} such hours", typical.day),
        money_row("A month of such days", lambda size: typical.day(size) * DAYS_A_MONTH),
    ]
    return table(["`Capacity`", *CAPACITIES], rows)


def usage_table(typical: TypicalBill) -> str:
    usage = typical.player_hour
    total = dollars(usage)
    costs = {kind: dollars({kind: usage[kind]}) for kind in PRICES}
    rows = [
        [USAGE_NAMES.get(kind, kind.capitalize()), rounded(usage[kind]), f"{cost / total:.0%}"]
        for kind, cost in sorted(costs.items(), key=lambda entry: -entry[1])
    ]
    run = f"{typical.counted['players']} players for {typical.counted['minutes']:g} minutes"
    summary = f"One player online for one hour costs {money(total)}. This was counted with {run}."
    return f"{summary}\n\n{table(['In a player-hour', 'Usage', 'Share of the bill'], rows)}"


def requests_table(typical: TypicalBill) -> str:
    routes = {route.name: route for route in typical.throttles.routes}
    kinds = ("database calls", "read units", "write units")
    rows = []
    for key, used in read_saved()[COMMONEST].items():
        route, name = key.split(": ")
        price = dollars(billed(routes[route], used | {"bytes out": 0})) * 1e6
        rows.append([name.capitalize(), *(str(used.get(kind, 0)) for kind in kinds), money(price)])
    return table(["Request", *map(str.capitalize, kinds), "Price of a million"], rows)


def rooms_table(throttles: Throttles) -> str:
    [play] = [route for route in throttles.routes if route.name == "socket-play"]

    def column(counted: Json) -> dict[str, str]:
        usage = room_minute.billed(counted)
        cells = {
            "Players": str(counted["players"]),
            "Inputs": f"{counted['inputs']:,}",
            **{
                USAGE_NAMES.get(kind, kind.capitalize()): rounded(usage[kind])
                for kind in ("messages", "write units")
            },
            "**Price**": money(dollars(usage)),
        }
        for size in PLAYERS:
            by_inputs = play.rates[size] * 60 / counted["invocations"][play.name]
            by_messages = throttles.socket_rates[size] * 60 / usage["messages"]
            cells[f"Such rooms within the throttles of `{size}`"] = (
                f"{math.floor(min(by_inputs, by_messages)):,}"
            )
        return cells

    saved = room_minute.read_saved()
    columns = [column(saved[game]) for game in GAME_NAMES]
    rows = [[name, *(cells[name] for cells in columns)] for name in columns[0]]
    return table(["One room for a minute", *GAME_NAMES.values()], rows)


def quota_table(typical: TypicalBill) -> str:
    usage = typical.player_hour
    hourly = [
        max(usage["running ms"] / 1000, usage["invocations"] / INVOCATIONS_FOR_EACH_CONCURRENT),
        usage["requests"] + usage["messages"],
        typical.invocations["socket-connect"],
        usage["write units"],
        usage["read units"],
    ]
    rows = []
    for (name, default), amount in zip(DEFAULT_QUOTAS.items(), hourly, strict=True):
        row = [name, f"{default:,}"]
        for size in PLAYERS:
            least = typical.throttles.highest(size) if name == GATEWAY_QUOTA else 0
            row.append(rounded(math.ceil(max(least, typical.peak(amount, size) * HEADROOM))))
        rows.append(row)
    return table(["Quota that you need", "AWS's default", *CAPACITIES], rows)


def throttle_table(typical: TypicalBill) -> str:
    share = typical.share_of_throttle
    routes = sorted(typical.throttles.routes, key=lambda route: -share(route, "large"))
    rows = [
        [f"`{route.name}`", *(f"{share(route, size):.0%}" for size in PLAYERS)]
        for route in routes[:3]
    ]
    return table(["Share of its throttle at the peak", *CAPACITIES], rows)


def partition_table(typical: TypicalBill) -> str:
    def row(name: str, partitions: Amounts, prefix: str = "") -> list[str]:
        units, key = max(
            (units, key) for key, units in partitions.items() if key.startswith(prefix)
        )
        return [name, f"`{key}`", *(rounded(typical.peak(units, size)) for size in PLAYERS)]

    rows = [
        row("Writes to any shared partition", typical.shared_writes),
        row("Writes to a leaderboard", typical.shared_writes, "board#"),
        row("Writes to a queue", typical.shared_writes, "queue#"),
        row("Reads of any shared partition", typical.shared_reads),
    ]
    busiest = typical.counted["most write units in a second of a private partition"]
    private = (
        "The partition of a room or of a player does not grow busier with the crowd. The busiest"
        f" of them took {busiest} write units in one second."
    )
    return f"{table(['Units a second at the peak', 'Busiest key', *CAPACITIES], rows)}\n\n{private}"


def worst_case_table(limit: SpendingLimit) -> str:
    month = limit.month
    rows = [
        money_row("`DailyLimit`, unless you set it", lambda size: limit.alarm.limits[size]),
        money_row(
            f"{LONGEST_MONTH_DAYS} days at the limit", lambda size: month(size).within_limits
        ),
        money_row(
            f"{LAG_MINUTES} minutes at every throttle on each day, until the pause takes hold",
            lambda size: month(size).during_lag,
        ),
        money_row("Storing all that was written", lambda size: month(size).storage),
        money_row("**The worst-case month**", lambda size: month(size).total),
    ]
    return table(["`Capacity`", *CAPACITIES], rows)


def breaker_accuracy(typical: TypicalBill, limit: SpendingLimit) -> str:
    least, most = limit.alarm.share_of_typical_bill(typical)
    return (
        f"For each dollar that typical play costs, the breaker counts between {money(least)} and"
        f" {money(most)}. For each dollar that any route's costliest request costs, it counts at"
        f" least {money(1 / limit.undercount)}."
    )


def cells_table(costliest: CostliestRequests) -> str:
    rows = [
        [f"{cells:,}", *(money(costliest.minute_at_throttles(size, cells)) for size in PLAYERS)]
        for cells in costliest.by_cells
    ]
    return table(["`MaxCells`", *CAPACITIES], rows)


def with_tables(page: str, typical: TypicalBill, limit: SpendingLimit) -> str:
    parts = {
        "the typical bill": bill_table(typical),
        "usage": usage_table(typical),
        "single requests": requests_table(typical),
        "rooms": rooms_table(typical.throttles),
        "quotas": quota_table(typical),
        "throttles": throttle_table(typical),
        "partitions": partition_table(typical),
        "the worst-case bill": worst_case_table(limit),
        "the breaker's accuracy": breaker_accuracy(typical, limit),
        "large boards": cells_table(limit.costliest),
    }
    end = "<!-- End of what is generated -->"
    for name, text in parts.items():
        start = f"<!-- Generated by bench.cost: {name} -->"
        before, rest = page.split(start)
        _, after = rest.split(end, 1)
        page = f"{before}{start}\n\n{text}\n\n{end}{after}"
    return page
