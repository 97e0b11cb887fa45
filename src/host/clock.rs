//! The system's clock.

use crate::LocalTime;
use time::OffsetDateTime;

/// The local time; UTC where the zone cannot be found.
pub(crate) fn local_time() -> LocalTime {
    let now = OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc());
    LocalTime::from_seconds(now.unix_timestamp() + i64::from(now.offset().whole_seconds()))
}
