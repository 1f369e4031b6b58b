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
  if (seconds - drawn_at_ >= kSecondsPerRedraw && done_ > done_before_) {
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
  const double rate = (done_ - done_before_) / seconds;
  std::string bar(static_cast<std::size_t>(kBarWidth * done_ / total_), '=');
  bar.resize(kBarWidth, ' ');
  const std::string left = duration_text(std::ceil((total_ - done_) / rate));
  std::string line = formatted("{} [{}] {:.0f}/{:.0f}  {:.{}f}/s  {} left  {}", label_, bar,
                               std::floor(done_), total_, rate, rate < 10 ? 2 : 0, left, detail_);
  line.resize(std::min(line.size(), terminal_width() - 1));  // A wrapped line cannot be wiped.
  std::fprintf(stderr, "\r%s\033[K", line.c_str());
  drawn_at_ = seconds;
  visible_ = true;
}

}  // namespace qixel::cli
