#include "progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "text.hpp"

namespace qixel::cli {

namespace {

constexpr double kSecondsPerRedraw = 0.1;
// With less than an item done, the time left is guessed only from this share of the work on.
constexpr double kLeastShareToEstimate = 0.05;
constexpr std::size_t kBarWidth = 20;

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Progress::Progress(std::string label, double total, double done)
    : on_terminal_(isatty(STDERR_FILENO) != 0),
      label_(std::move(label)),
      total_(total),
      done_before_(done),
      done_(done) {}

Progress::~Progress() {
  clear();
}

void Progress::advance(double amount) {
  if (!on_terminal_) {
    return;
  }
  const std::lock_guard lock(mutex_);
  done_ = std::min(total_, done_ + amount);
  const double seconds = watch_.seconds();
  if (seconds - drawn_at_ >= kSecondsPerRedraw) {
    draw(seconds);
  }
}

void Progress::set_detail(std::string detail) {
  const std::lock_guard lock(mutex_);
  detail_ = std::move(detail);
}

void Progress::clear() {
  const std::lock_guard lock(mutex_);
  if (visible_) {
    std::fputs("\r\033[K", stderr);
    visible_ = false;
  }
}

void Progress::draw(double seconds) {
  const double gained = done_ - done_before_;
  const double rate = gained / seconds;
  const double share = total_ > 0 ? std::max(0.0, done_ / total_) : 0;
  std::string bar(static_cast<std::size_t>(kBarWidth * share), '=');
  bar.resize(kBarWidth, ' ');
  std::string line = formatted("{} [{}] ", label_, bar);
  line += gained < 1 ? formatted("{:.0f}%", 100 * share)
                     : formatted("{:.0f}/{:.0f}  {:.{}f}/s", std::floor(done_), total_, rate,
                                 rate < 10 ? 2 : 0);
  if (gained >= 1 || gained > kLeastShareToEstimate * (total_ - done_before_)) {
    append_format(line, "  {} left  {}", duration_text(std::ceil((total_ - done_) / rate)),
                  detail_);
  } else {
    append_format(line, "  {} so far  {}", duration_text(std::ceil(seconds)), detail_);
  }
  line.resize(std::min(line.size(), terminal_width() - 1));  // A wrapped line cannot be wiped.
  std::fprintf(stderr, "\r%s\033[K", line.c_str());
  drawn_at_ = seconds;
  visible_ = true;
}

}  // namespace qixel::cli
