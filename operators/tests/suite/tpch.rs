//! TPC-H's orders and line items, at scale factor 0.003.

use tpchgen::csv::{LineItemCsv, OrderCsv};
use tpchgen::distribution::Distributions;
use tpchgen::generators::{LineItemGenerator, OrderGenerator};
use tpchgen::text::TextPool;

use crate::command::{Folder, parse};
use crate::sql::{Sql, assert_same};

const SCALE: f64 = 0.003;

#[test]
fn joins_and_groups_of_tpch_equal_sqlites() {
    // The usual pool of words for comments has 300 MB.
    let laws = Distributions::static_default();
    let words = TextPool::new(1 << 16, laws);
    let orders = OrderGenerator::new_with_distributions_and_text_pool(SCALE, 1, 1, laws, &words);
    let items = LineItemGenerator::new_with_distributions_and_text_pool(SCALE, 1, 1, laws, &words);
    let orders = format!(
        "{}\n{}",
        OrderCsv::header(),
        String::from_iter(orders.iter().map(|it| format!("{}\n", OrderCsv::new(it))))
    );
    let items = format!(
        "{}\n{}",
        LineItemCsv::header(),
        String::from_iter(items.iter().map(|it| format!("{}\n", LineItemCsv::new(it))))
    );
    let (folder, sql) = (
        Folder::with(&[
            ("orders", orders.as_bytes()),
            ("lineitem", items.as_bytes()),
        ]),
        Sql::new(),
    );
    sql.table("orders", OrderCsv::header(), parse(&orders));
    sql.table("lineitem", LineItemCsv::header(), parse(&items));

    let (ours, rest) = (
        folder.rows("join orders lineitem --on o_orderkey=l_orderkey --verbatim"),
        LineItemCsv::header().split_once(',').unwrap().1,
    );
    assert_same(
        &ours,
        &sql.query(&format!(
            "select orders.*, {rest} from orders join lineitem on o_orderkey = l_orderkey"
        )),
        None,
    );
    assert!(ours.len() > 17_000);

    // SQLite has no decimals, so it sums cents.
    let cents = "sum(cast(replace(l_extendedprice, '.', '') as integer))";
    for key in ["l_orderkey", "l_suppkey"] {
        let flags = "--agg mean:l_discount --agg count --agg sum:l_extendedprice --agg min:l_shipdate --agg max:l_quantity --agg collect:l_partkey";
        let query = format!(
            "select {key}, avg(l_discount), count(*), printf('%d.%02d', {cents} / 100, {cents} % 100), min(l_shipdate), \
             max(0 + l_quantity), json_group_array(0 + l_partkey order by rowid) from lineitem group by {key}"
        );
        assert_same(
            &folder.rows(&format!("group-by lineitem --by {key} {flags}")),
            &sql.query(&query),
            Some(1),
        );
    }
}
